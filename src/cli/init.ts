import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { Command } from "commander";
import { InputError } from "../contract/errors.js";
import type { ProjectFiles } from "../inspect/init/write.js";
import { shellWord } from "../output/safe-text.js";
import { leave } from "../plugins/exit-guard.js";
import { type ConfigFlags, examples, withConfigFlags } from "./flags.js";
import { print } from "./io.js";

async function fromSheet(folder: string, sheet: string, flags: ConfigFlags): Promise<ProjectFiles> {
  const { sheetProject } = await import("../inspect/init/from-sheet.js");
  const { configOverrides } = await import("./execute.js");
  const terminal = process.stdin.isTTY ? createInterface({ input: process.stdin, output: process.stderr }) : undefined;
  terminal?.on("SIGINT", () => leave(130));
  const ask = terminal?.question.bind(terminal);
  return sheetProject(sheet, folder, configOverrides(flags), ask).finally(() => terminal?.close());
}

export const init = withConfigFlags(new Command("init"))
  .summary("start a project, from your unit sheet or from an example")
  .argument("[dir]", "the folder to write into", ".")
  .option(
    "--from <sheet>",
    "the sheet with your units; without it you get an agent and two small games in TypeScript, one with a sheet of cards",
  )
  .addHelpText("after", examples("init my-game --from units.xlsx", "init my-ai"))
  .action(async (folder: string, { from, ...flags }: ConfigFlags & { from?: string }) => {
    if (from === undefined && Object.keys(flags).length > 0)
      throw new InputError(`--${Object.keys(flags)[0]} goes with --from`);
    const files =
      from === undefined
        ? (await import("../inspect/init/starter.js")).starterFiles()
        : await fromSheet(folder, from, flags);
    await (await import("../inspect/init/write.js")).writeProject(folder, files);
    const line = (command: string, file: string): string => `  sparring ${command} ${shellWord(join(folder, file))}`;
    const second =
      from === undefined
        ? [line("run", "pig.json"), line("balance", "cards.json")]
        : [line("balance", "sparring.json")];
    const commands = [line("run", "sparring.json"), ...second, line("gate", "gate.json")];
    const names = (await import("../inspect/init/ci-files.js")).shortNames(files.keys());
    await print([`Wrote ${names.join(", ")}. Try:`, ...commands].join("\n"));
  });
