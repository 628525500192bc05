import { Command } from "commander";
import { examples, type OutputFlags, withOutputFlags } from "./flags.js";
import { warn } from "./io.js";

export const compare = withOutputFlags(new Command("compare"), "also write changes.csv into this folder")
  .summary("show what a change did to the figures, and what is only noise")
  .description("What did my change do? With one folder, its run is compared with the one before it.")
  .argument("<old>", "the output folder of `run` or `balance`")
  .argument("[new]", "that of a later one")
  .option("--variants <names...>", "compare two variants of one run")
  .addHelpText(
    "after",
    examples(
      "compare results/default",
      "compare results/units-balance",
      "compare results/rule-variants --variants standard alternating",
    ),
  )
  .action(async (old: string, now: string | undefined, flags: OutputFlags & { variants?: string[] }) => {
    const { executeComparison } = await import("../inspect/compare/execute.js");
    const { commandLine, present } = await import("./execute.js");
    const { conclusion, newer } = await executeComparison(old, now, { ...flags, onNotice: warn }, commandLine());
    await present("compare", newer, conclusion, flags);
  });
