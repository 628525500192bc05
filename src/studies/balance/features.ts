import { setupOf } from "../../config/match.js";
import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import type { Variant } from "../../config/variants.js";
import type { Game, Problem } from "../../core/game.js";
import type { Path } from "../../core/json.js";
import type { Job } from "../../runner/job.js";

export interface Thresholds {
  /** A feature is useless if the score without it is this or more. */
  readonly useless: number;
  /** In Elo: how much more, or less, a unit type is missed than the rest. */
  readonly dominant: number;
  readonly strong: number;
  readonly weak: number;
}

export function featuresOf(game: Game, { rules }: Settings): readonly string[] {
  return game.features?.(game.rules.parse(rules)) ?? [];
}

export const isUnit = (feature: string): boolean => feature.startsWith("unit:");

export function unitFeatures(game: Game, settings: Settings): string[] {
  return featuresOf(game, settings).filter(isUnit);
}

/** For a config that asks for the balance of unit types, at `path`. */
export function balanceProblems({ game, variants }: Plan, path: Path): Problem[] {
  if (variants.every(({ settings }) => unitFeatures(game, settings).length >= 2)) return [];
  return [{ path, message: `${game.name} has no unit types to balance: no two of its features begin with "unit:"` }];
}

/** An agent without a feature, against itself with it, on the same luck. Its pairs are still to be set. */
export function jobWithout(
  plan: Plan,
  { name: variant, settings }: Pick<Variant, "name" | "settings">,
  agent: string,
  feature: string,
): Job {
  const whole = settings.agents[agent];
  const name = `${agent} without ${feature}`;
  const agents = { [agent]: whole, [name]: { ...whole, without: [...(whole.without ?? []), feature] } };
  // With fixed seats, the score would mostly measure the seat.
  const setup = { ...setupOf(plan, { ...settings, agents }, [name, agent]), swapSeats: true };
  return { setup, variant, from: 0, to: 0 };
}
