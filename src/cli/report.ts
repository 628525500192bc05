import { Command } from "commander";
import { examples } from "./flags.js";
import { print, warn } from "./io.js";

export const report = new Command("report")
  .summary("turn an output folder into one HTML page, with charts and a game viewer")
  .argument("<dir>", "the output folder of any study or of `compare`, or a file that --history has written")
  .addHelpText("after", examples("report results/default"))
  .action(async (folder: string) => {
    const { writePageOf } = await import("../report/write.js");
    await print(`Wrote ${await writePageOf(folder, warn)}.`);
  });
