import type { AgentSpec } from "../../../match/spec.js";
import type { JsonObject } from "../../../util/json.js";
import type { Priorities } from "../agents/value.js";
import { MAX_ACTION_POINTS } from "../rules/limits.js";
import type { LanesLoadout } from "../rules/loadout.js";
import type { LanesRules } from "../rules/schema.js";

/** A way to change an agent's strength: its options at each step, each further from the agent than the one before. */
export type Dial = readonly Readonly<JsonObject>[];

/** Weakens an agent without making it look broken. */
export function noiseDial({ type, weights, noise = 0 }: AgentSpec, { bonusPoints }: LanesRules): Dial {
  if (type !== "documented" && type !== "greedy") return [];
  const { bonus, block, counter } = weights as Priorities;
  // Beyond a few times what a lane can be worth, the choice is as good as random.
  const most = 6 * Math.max(counter, bonus * bonusPoints, block * bonusPoints);
  const sizes = Array.from({ length: 300 }, (_, i) => Number((most * 0.975 ** (299 - i)).toPrecision(2)));
  return [...new Set(sizes)].filter((size) => size > Number(noise)).map((size) => ({ noise: size }));
}

/** Strengthens any agent. */
export function actionPointsDial({ loadout }: AgentSpec, rules: LanesRules): Dial {
  const { actionPoints = rules.actionPoints } = (loadout ?? {}) as LanesLoadout;
  return Array.from({ length: MAX_ACTION_POINTS - actionPoints }, (_, i) => ({
    loadout: { ...(loadout as object), actionPoints: actionPoints + i + 1 },
  }));
}
