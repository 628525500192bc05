import { join } from "node:path";
import { Command } from "commander";
import { csvOption, examples, setOption, type StudyFlags, wholeNumber } from "./flags.js";
import { print } from "./io.js";

export const exportCommand = new Command("export")
  .summary("describe a documented AI for your own engine, with decisions to test against")
  .argument("<config>", "a JSON config, such as tuned.json")
  .requiredOption("--agent <name>", "an agent of the type documented")
  .option("--out <dir>", "the folder (default: results/<name>-export)")
  .option("--variant <name>", "use the rules and agents of this variant")
  .option("--seed <n>", "take the positions from other games", wholeNumber)
  .addOption(setOption())
  .addOption(csvOption())
  .addHelpText("after", examples("export configs/default.json --agent documented"))
  .action(async (config: string, flags: StudyFlags & { agent: string; variant?: string }) => {
    const plan = await (await import("./execute.js")).planOf(config, flags);
    const { exportAgent } = await import("../inspect/export/export.js");
    const { assertReplaceable, replaceFile } = await import("../store/files.js");
    const { csvLines } = await import("../output/csv.js");
    const out = flags.out ?? join("results", `${plan.config.name}-export`);
    const [strategyFile, decisionsFile] = [join(out, "strategy.md"), join(out, "decisions.csv")];
    await assertReplaceable(strategyFile, /^# The strategy of [^]*\n## The game/);
    await assertReplaceable(decisionsFile, /^\uFEFF?round.seat.position.held/);
    const { strategy, decisions } = await exportAgent(plan, flags.agent, flags.variant);
    await replaceFile(strategyFile, strategy);
    await replaceFile(decisionsFile, csvLines(decisions, plan.config.output.csv));
    await print(`Wrote ${strategyFile}, and ${decisionsFile} with ${decisions.rows.length} positions.`);
  });
