import { Command } from "commander";
import { InputError } from "../contract/errors.js";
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
    if (flags.variants && now !== undefined) throw new InputError("--variants compares within one folder, not two");
    if ((flags.xlsx || flags.report || flags.csv) && flags.out === undefined)
      throw new InputError("--csv, --xlsx and --report need a folder to write to: add --out");
    const { compareFolders, compareVariants } = await import("../inspect/compare/compare.js");
    const { writeResultsTo, withOutput } = await import("../engine/write-results.js");
    const { commandLine, present } = await import("./execute.js");
    const { variants } = flags;
    const { conclusion, stored } = await (variants ? compareVariants(old, variants) : compareFolders(old, now));
    if (flags.out !== undefined) {
      const about = withOutput(stored.result, { report: false, xlsx: false, ...flags });
      await writeResultsTo(flags.out, "compare", about, conclusion, { command: commandLine(), onNotice: warn });
    }
    await present("compare", stored.result, conclusion, flags);
  });
