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
  const [{ sheetProject }, { configOverrides }] = await Promise.all([
    import("../inspect/init/from-sheet.js"),
    import("./execute.js"),
  ]);
  const terminal = process.stdin.isTTY ? createInterface({ input: process.stdin, output: process.stderr }) : undefined;
  terminal?.on("SIGINT", () => leave(130));
  return sheetProject(
    sheet,
    folder,
    configOverrides(flags),
    terminal && ((question) => terminal.question(question)),
  ).finally(() => terminal?.close());
}

export const init = withConfigFlags(new Command("init"))
  .summary("start a project, from your unit sheet or from an example")
  .argument("[dir]", "the folder to write into", ".")
  .option("--from <sheet>", "the sheet with your units; without it you get an agent and a small game in TypeScript")
  .addHelpText("after", examples("init my-game --from units.xlsx", "init my-ai"))
  .action(async (folder: string, { from, ...flags }: ConfigFlags & { from?: string }) => {
    if (from === undefined && Object.keys(flags).length > 0)
      throw new InputError(`--${Object.keys(flags)[0]} goes with --from`);
    const files =
      from === undefined
        ? (await import("../inspect/init/starter.js")).starterFiles()
        : await fromSheet(folder, from, flags);
    await (await import("../inspect/init/write.js")).writeProject(folder, files);
    const next = [
      ...(from === undefined ? ["run sparring.json", "run pig.json"] : ["run sparring.json", "balance sparring.json"]),
      "gate gate.json",
    ];
    const commands = next
      .map((line) => line.split(" "))
      .map(([command, file]) => `  sparring ${command} ${shellWord(join(folder, file))}`);
    const names = (await import("../inspect/init/ci-files.js")).shortNames(files.keys());
    await print([`Wrote ${names.join(", ")}. Try:`, ...commands].join("\n"));
  });
