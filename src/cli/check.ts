import { Command } from "commander";
import { examples, withConfigFlags, type StudyFlags } from "./flags.js";
import { printJson, warn } from "./io.js";
import { openPlan } from "./lazy.js";

export const check = withConfigFlags(new Command("check"))
  .summary("validate a config and its plug-ins, and print it with every default filled in")
  .argument("<config>", "a JSON config or a unit sheet")
  .addHelpText("after", examples("check configs/default.json"))
  .action(async (config: string, flags: StudyFlags) => {
    const plan = await openPlan(config, flags);
    await (await import("../inspect/check.js")).inspectPlugins(plan, warn);
    await printJson(plan.config, 2);
  });
