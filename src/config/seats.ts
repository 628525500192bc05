import { type Game, seatsOf } from "../contract/game.js";
import { parsedRules } from "../games/registry.js";
import type { Plan } from "./plan.js";
import type { Settings } from "./settings.js";

export const seatsUnder = (game: Game, { rules }: Pick<Settings, "rules">): number =>
  seatsOf(game, typeof game.seats === "function" ? parsedRules(game, rules) : undefined);

/** The numbers of seats that its variants have. */
export const seatCountsOf = ({ game, variants }: Plan): number[] => [
  ...new Set(variants.map(({ settings }) => seatsUnder(game, settings))),
];

/** The plan without what its seats leave no room for. */
export function withSeats(plan: Plan): Plan {
  const { config, game, source, warnings } = plan;
  const most = Math.max(...seatCountsOf(plan));
  const message = `${game.name} has ${most === 1 ? "one seat" : "two seats"} here, so none is left for ${config.others}`;
  const isIdle = config.others !== undefined && most <= 2;
  return {
    ...plan,
    // Alone, no agent is tied to a seat.
    config: most === 1 ? { ...config, swapSeats: true } : config,
    warnings: isIdle ? [...warnings, source.describe({ path: ["others"], message, warning: true })] : warnings,
  };
}
