import { matchSpecOf } from "../config/match-specs.js";
import type { Plan } from "../config/plan.js";
import type { Settings } from "../config/settings.js";
import { type Game, type Problem, isPlayedWhole } from "../contract/game.js";
import { ruleModuleIn } from "../games/registry.js";
import { isCommandKey, gameKey } from "../match/outside.js";
import { type AgentSpec, typesIn } from "../match/spec.js";
import type { Examination } from "../runner/job.js";
import { Pool } from "../runner/threads/pool.js";
import type { Notify } from "../store/ownership.js";
import type { Path } from "../util/json.js";
import { isModule } from "../util/paths.js";
import { counted, grouped, variantPrefix } from "../util/text.js";

/** For the game under all its rules, and for all agents. */
const SECONDS = { game: 8, play: 5 };
/** The least time that is worth giving to one of them. */
const LEAST_SECONDS = 0.25;

interface Trial {
  readonly path: Path;
  readonly file: string;
  readonly variant: string;
  readonly settings: Settings;
  readonly agent: AgentSpec;
}

const randomLike = ({ loadout }: AgentSpec, game: Game): AgentSpec => ({
  type: "random",
  ...(game.loadout && { loadout }),
});

/** One trial for each different set of rules, and one for each different agent under them. */
function trialsOf({ config, game, variants }: Plan): Record<keyof typeof SECONDS, Trial[]> {
  const distinct = (trials: Trial[]): Trial[] => {
    const seen = new Set<string>();
    return trials.filter(({ file, settings, agent }) => {
      const key = JSON.stringify([settings.rules, agent]);
      return (isModule(file) || isCommandKey(file)) && !seen.has(key) && seen.add(key);
    });
  };
  return {
    game: distinct(
      variants.map(({ name, settings }) => ({
        path: [ruleModuleIn(game.name, settings.rules) ? "rules" : "game"],
        file: ruleModuleIn(game.name, settings.rules) ?? (isPlayedWhole(game) ? "" : gameKey(config.game)),
        variant: name,
        settings,
        agent: randomLike(Object.values(settings.agents)[0], game),
      })),
    ),
    play: distinct(
      variants.flatMap(({ name: variant, settings }) =>
        Object.entries(settings.agents).map(([name, agent]) => ({
          path: ["agents", name],
          file: isPlayedWhole(game) ? gameKey(config.game) : typesIn(agent)[0],
          variant,
          settings,
          agent,
        })),
      ),
    ),
  };
}

/** Tries out the plug-ins of a config, on a thread that can be stopped, and throws what is wrong with them. */
export async function inspectPlugins(plan: Plan, tell: Notify, signal?: AbortSignal): Promise<void> {
  const { catalog, source } = plan;
  if (catalog.plugins.size === 0) return;
  const pool = new Pool(1).allow(catalog.plugins.values());
  try {
    // In a game that is broken any agent would seem so, which is why the game comes first.
    for (const suspect of ["game", "play"] as const) {
      const trials = trialsOf(plan)[suspect];
      const seconds = Math.max(LEAST_SECONDS, SECONDS[suspect] / trials.length);
      const deadline = performance.now() + 1000 * SECONDS[suspect];
      const problems = new Map<string, Problem>();
      for (const [i, trial] of trials.entries()) {
        if (performance.now() > deadline) {
          tell(
            `There was no time for ${grouped(trials.length - i)} more of ${grouped(trials.length)} such checks; pick a variant's values with --set.`,
          );
          break;
        }
        const [message] = await troublesOf(plan, pool, trial, { kind: "inspect", suspect, seconds }, tell);
        signal?.throwIfAborted();
        const { path, file, variant } = trial;
        if (message && !problems.has(file))
          problems.set(file, { path, message: `${variantPrefix(variant)}${file}: ${message}` });
      }
      source.refuse([...problems.values()]);
    }
  } finally {
    await pool.close();
  }
}

async function troublesOf(
  plan: Plan,
  pool: Pool,
  { path, file, variant, settings, agent }: Trial,
  examination: Examination & { kind: "inspect" },
  tell: Notify,
): Promise<readonly string[]> {
  const names = [String(path.at(-1)), "its random opponent"] as const;
  const opponent = isPlayedWhole(plan.game) ? agent : randomLike(agent, plan.game);
  const duel = matchSpecOf(plan, { ...settings, agents: { [names[0]]: agent, [names[1]]: opponent } }, names);
  // It fills any further seats too, so that it is tried in each, and no other agent's fault is laid at its door.
  const spec = { ...duel, others: { name: names[0], agent: duel.agents[0] } };
  const subject = `${variantPrefix(variant)}${file}`;
  let seconds = 0;
  const progress = setInterval(
    () => tell(`${subject}: still trying it, after ${(seconds += 2)} of about ${Math.ceil(examination.seconds)} s`),
    2000,
  );
  const { fault, inspection } = await pool
    .play({ spec, variant, from: 0, to: 3, examination }, new AbortController().signal)
    .finally(() => clearInterval(progress));
  if (inspection?.breaches.length === 0)
    tell(
      `${subject}: no fault in ${counted(inspection.positions, "position")}${inspection.games > 0 ? ` and ${counted(inspection.games, "whole game")}` : ""}.`,
    );
  return fault ? [fault.message] : (inspection?.breaches ?? []);
}
