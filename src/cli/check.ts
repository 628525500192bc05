import { Command } from "commander";
import { examples, setOption, type StudyFlags } from "./flags.js";
import { printJson, warn } from "./io.js";

export const check = new Command("check")
  .summary("validate a config and its plug-ins, and print it with every default filled in")
  .argument("<config>", "a JSON config")
  .addOption(setOption())
  .addHelpText("after", examples("check configs/default.json"))
  .action(async (config: string, flags: StudyFlags) => {
    const plan = await (await import("./execute.js")).planOf(config, flags);
    await (await import("../inspect/check.js")).inspectPlugins(plan, warn);
    if (plan.leftOut.length > 0) warn(`No rule uses these columns: ${plan.leftOut.join(", ")}.`);
    await printJson(plan.config, 2);
  });
