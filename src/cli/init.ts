import { join } from "node:path";
import { Command } from "commander";
import { shellWord } from "../output/safe-text.js";
import { examples } from "./flags.js";
import { print } from "./io.js";

export const init = new Command("init")
  .summary("start a project: configs, an agent, a small game and a gate")
  .argument("[dir]", "the folder to write into", ".")
  .addHelpText("after", examples("init my-ai"))
  .action(async (folder: string) => {
    const files = await (await import("../inspect/init.js")).init(folder);
    const next = files.filter((file) => file.endsWith(".json") && file !== "schema.json").reverse();
    const commands = next.map(
      (file) => `  sparring ${file === "gate.json" ? "gate" : "run"} ${shellWord(join(folder, file))}`,
    );
    await print([`Wrote ${files.join(", ")}. Try:`, ...commands].join("\n"));
  });
