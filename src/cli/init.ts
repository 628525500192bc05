import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { Command } from "commander";
import { InputError } from "../contract/errors.js";
import type { ProjectFiles } from "../inspect/init/write.js";
import { shellWord } from "../output/safe-text.js";
import { leave } from "../plugins/exit-guard.js";
import { examples, setOption } from "./flags.js";
import { print } from "./io.js";

async function fromSheet(folder: string, sheet: string, set: readonly string[]): Promise<ProjectFiles> {
  const [{ sheetProject }, { parseSet }] = await Promise.all([
    import("../inspect/init/from-sheet.js"),
    import("../config/overrides.js"),
  ]);
  const terminal = process.stdin.isTTY ? createInterface({ input: process.stdin, output: process.stderr }) : undefined;
  terminal?.on("SIGINT", () => leave(130));
  return sheetProject(
    sheet,
    folder,
    set.map(parseSet),
    terminal && ((question) => terminal.question(question)),
  ).finally(() => terminal?.close());
}

export const init = new Command("init")
  .summary("start a project, from your unit sheet or from an example")
  .argument("[dir]", "the folder to write into", ".")
  .option(
    "--from <sheet>",
    "a .csv or .xlsx file with your units; without it you get an agent and a small game in TypeScript",
  )
  .addOption(setOption())
  .addHelpText("after", examples("init my-game --from units.xlsx", "init my-ai"))
  .action(async (folder: string, { from, set = [] }: { from?: string; set?: string[] }) => {
    if (from === undefined && set.length > 0) throw new InputError("--set answers the questions of --from");
    const files =
      from === undefined
        ? (await import("../inspect/init/starter.js")).starterFiles()
        : await fromSheet(folder, from, set);
    await (await import("../inspect/init/write.js")).writeProject(folder, files);
    const next = [
      ...(from === undefined ? ["run sparring.json", "run pig.json"] : ["run sparring.json", "balance sparring.json"]),
      "gate gate.json",
    ];
    const commands = next
      .map((line) => line.split(" "))
      .map(([command, file]) => `  sparring ${command} ${shellWord(join(folder, file))}`);
    const names = new Set([...files.keys()].map((name) => name.replace(/[/\\].*/, "/")));
    await print([`Wrote ${[...names].join(", ")}. Try:`, ...commands].join("\n"));
  });
