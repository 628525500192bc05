import { Command } from "commander";
import type { BalanceOptions } from "../studies/balance/balance.js";
import { examples, number, type StudyFlags, wholeNumber, withStudyFlags } from "./flags.js";

export const balance = withStudyFlags(new Command("balance"))
  .summary("find unit types, seats or mechanics that are too strong or useless")
  .description(
    "Is any unit type, seat or mechanic too strong or useless? Each agent plays without each, against itself.",
  )
  .argument("<config>", "a JSON config")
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
  .addHelpText(
    "after",
    examples("balance configs/default.json", "balance configs/default.json --set rules.units.fire.attack=4"),
  )
  .action(async (config: string, flags: StudyFlags & BalanceOptions) => {
    const [{ executeCommand }, { balanceStudy }] = await Promise.all([
      import("./execute.js"),
      import("../studies/balance/balance.js"),
    ]);
    await executeCommand(config, flags, (plan) => balanceStudy(plan, flags));
  });
