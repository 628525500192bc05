import { Command } from "commander";
import type { ImproveOptions } from "../studies/improve/improve.js";
import { withSearchFlags, withStudyFlags, examples, listed, type StudyFlags, usualConfig } from "./flags.js";
import { executeCommand } from "./lazy.js";

export const improve = withSearchFlags(withStudyFlags(new Command("improve")), "3,000,000")
  .summary("make the documented AI stronger, and harder to trick")
  .description(
    "Which changes to its steps, table, weights and opening make the documented AI better? Writes improved.json.",
  )
  .argument("[config]", "a JSON config or a unit sheet (default: the documented AI in Lanes)")
  .option("--against <names...>", "the opponents (default: the agent as it was, and greedy)", listed)
  .option("--keep <parts...>", "leave alone: opening, weights, dispatch, or a procedure", listed)
  .option("--no-tricks", "seek strength alone, however easy it is to trick")
  .addHelpText("after", examples("improve", "improve my-game.json --agent enemy --keep opening"))
  .action(async (config: string | undefined, flags: StudyFlags & ImproveOptions) => {
    const { improveStudy } = await import("../studies/improve/improve.js");
    await executeCommand(config ?? usualConfig(flags.agent), flags, (plan) => improveStudy(plan, flags));
  });
