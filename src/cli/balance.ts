import { Command } from "commander";
import { InputError } from "../contract/errors.js";
import type { FixOptions } from "../studies/fix/fix.js";
import { examples, listed, number, type StudyFlags, wholeNumber, withStudyFlags, withSearchFlags } from "./flags.js";
import { executeCommand } from "./lazy.js";

export const balance = withSearchFlags(withStudyFlags(new Command("balance")), "3,000,000; with --fix")
  .summary("find unit types, seats or mechanics that are too strong or useless")
  .description(
    "Is any unit type, seat or mechanic too strong or useless? Each agent plays without each, against itself.",
  )
  .argument("<config>", "a JSON config or a unit sheet")
  .option("--fix", "find the smallest change to the unit table that makes every type fair")
  .option("--lock <paths...>", 'with --fix: leave these alone, such as fire or "*.hp"', listed)
  .option("--free-counters", "with --fix: who beats whom may change")
  .option("--games <n>", "games for each matchup and variant", wholeNumber)
  .option("--useless <score>", "a feature is useless if the score without it is this or more (default: 0.45)", number)
  .option(
    "--dominant <elo>",
    "a unit type is dominant if it is missed this much more than the rest (default: 150)",
    number,
  )
  .option("--strong <elo>", "strong, if this much more (default: 60)", number)
  .option("--weak <elo>", "weak, if this much less (default: 60)", number)
  .option("--seat-bias <score>", "the seats are fair if seat 1 scores within this of 0.5 (default: 0.05)", number)
  .addHelpText("after", examples("balance configs/default.json", "balance units.csv --fix --lock fire"))
  .action(async (config: string, flags: StudyFlags & FixOptions & { fix?: boolean }) => {
    const { agent, budget, variant, lock, freeCounters } = flags;
    if (!flags.fix && (agent ?? budget ?? variant ?? lock ?? freeCounters) !== undefined)
      throw new InputError("--agent, --budget, --variant, --lock and --free-counters go with --fix");
    const study = flags.fix
      ? (await import("../studies/fix/fix.js")).fixStudy
      : (await import("../studies/balance/balance.js")).balanceStudy;
    await executeCommand(config, flags, (plan) => study(plan, flags));
  });
