import { matchSpecOf } from "../config/match-specs.js";
import type { Plan } from "../config/plan.js";
import { InputError } from "../contract/errors.js";
import type { Job } from "../runner/job.js";
import { Pool } from "../runner/threads/pool.js";
import { isModule } from "../util/paths.js";

/** Tries out the plug-ins of a config, on a thread that can be stopped, and throws what is wrong with them. */
export async function inspectPlugins(plan: Plan): Promise<void> {
  const { config, catalog, source } = plan;
  if (catalog.plugins.size === 0) return;
  const pool = new Pool(1).allow(catalog.plugins.values());
  const troublesOf = async (agent: string, suspect: "game" | "agent"): Promise<readonly string[]> => {
    const partner = `${agent}'s random opponent`;
    const agents = {
      [agent]: suspect === "game" ? { type: "random" } : config.agents[agent],
      [partner]: { type: "random" },
    };
    const job: Job = {
      spec: matchSpecOf(plan, { ...config, agents }, [agent, partner]),
      variant: "default",
      from: 0,
      to: 3,
      errand: { kind: "inspect", suspect },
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
