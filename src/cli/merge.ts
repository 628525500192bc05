import { Command } from "commander";
import { InputError } from "../contract/errors.js";
import { examples, type OutputFlags, withOutputFlags } from "./flags.js";
import { warn } from "./io.js";

export const merge = withOutputFlags(new Command("merge"), "the folder for the whole run")
  .summary("join the shards of a run into the files that one machine would have written")
  .argument("<dirs...>", "the output folders of `run --shard`, in any order")
  .addHelpText("after", examples("merge results/default-shard-1-of-2 results/default-shard-2-of-2 --out results/whole"))
  .action(async (folders: string[], flags: OutputFlags) => {
    const { out } = flags;
    if (out === undefined) throw new InputError("say where the merged run goes, with --out DIR");
    const { commandLine, present } = await import("./execute.js");
    const { merge: join } = await import("../inspect/merge/merge.js");
    const { storedPlan, conclusion } = await join(folders, { ...flags, out, command: commandLine(), onNotice: warn });
    await present("run", storedPlan, conclusion, flags);
  });
