import { setupOf } from "../config/match.js";
import { isModule } from "../config/paths.js";
import type { Plan } from "../config/plan.js";
import { InputError } from "../core/errors.js";
import type { Job } from "../runner/job.js";
import { Pool } from "../runner/pool.js";

/** Tries out the plug-ins of a config, on a thread that can be stopped, and throws what is wrong with them. */
export async function inspectPlugins(plan: Plan): Promise<void> {
  const { config, catalog, source } = plan;
  if (catalog.plugins.size === 0) return;
  const pool = new Pool(1).allow(catalog.plugins.values());
  const troublesOf = async (agent: string, inspect: Job["inspect"]): Promise<readonly string[]> => {
    const partner = `${agent}'s random opponent`;
    const agents = {
      [agent]: inspect === "game" ? { type: "random" } : config.agents[agent],
      [partner]: { type: "random" },
    };
    const job = {
      setup: setupOf(plan, { ...config, agents }, [agent, partner]),
      variant: "default",
      from: 0,
      to: 3,
      inspect,
    };
    const { fault, breaches = [] } = await pool.play(job, new AbortController().signal);
    return fault ? [fault.message] : breaches;
  };
  try {
    const ofGame = isModule(config.game) ? await troublesOf("random", "game") : [];
    const problems = ofGame.map((message) => ({ path: ["game"], message: `${config.game}: ${message}` }));
    // In a game that is broken, any agent would seem so.
    for (const [name, { type }] of ofGame.length === 0 ? Object.entries(config.agents) : []) {
      const troubles = isModule(type) ? await troublesOf(name, "agent") : [];
      problems.push(...troubles.map((message) => ({ path: ["agents", name], message: `${type}: ${message}` })));
    }
    if (problems.length > 0) throw new InputError(problems.map((problem) => source.describe(problem)).join("\n"));
  } finally {
    await pool.close();
  }
}
