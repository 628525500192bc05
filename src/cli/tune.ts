import { Command } from "commander";
import { examples, type StudyFlags, withStudyFlags } from "./flags.js";
import { executeCommand } from "./lazy.js";

export const tune = withStudyFlags(new Command("tune"))
  .summary("find the strongest weights, or the stats that meet your targets")
  .description("Which weights are strongest? Which unit stats meet my targets? Writes tuned.json, ready for `run`.")
  .argument("<config>", 'a JSON config with a "tune"')
  .addHelpText(
    "after",
    examples("tune configs/tune-weights.json", "tune configs/tune-weights.json --set tune.budget=50000"),
  )
  .action(async (config: string, flags: StudyFlags) => {
    const { tuneStudy } = await import("../studies/tune/tune.js");
    await executeCommand(config, flags, tuneStudy);
  });
