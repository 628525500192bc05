// What the position would bring, if its battles were fought now.
import type { Weights } from "../../../contract/state.js";
import { has } from "../../../util/small-set.js";
import type { LaneOutcome } from "../battle/field.js";
import type { LanesTrial } from "../view.js";
import type { Position } from "./position.js";

/** What an outcome of a lane, from the first seat's side, would bring. */
export function resultOf(state: Position, lane: number, outcome: LaneOutcome): LanesTrial {
  if (outcome.winner === 0) return { winner: null, health: 0, bonusPoints: 0 };
  const winner = outcome.winner > 0 ? 0 : 1;
  const bonuses = has(state.side(winner).held, lane) ? outcome.ownBonus + outcome.enemyBonus : 0;
  return { winner, health: Math.abs(outcome.health), bonusPoints: (bonuses * state.compiled.bonusPoints) / 1000 };
}

export function trial(state: Position, lane: number): LanesTrial {
  const { trials, grid } = state.side(0);
  return resultOf(state, lane, trials.outcome(grid.formationIn(lane), state.side(1).grid.formationIn(lane)));
}

export const LANES_WEIGHTS = { points: 1, breakthroughs: 1, bonus: 1, margin: 0.01 };

/** The first seat's lead in points, plus what a battle now would add to it. */
export function evaluate(state: Position, weights: Weights): number {
  let value = weights.points * state.lead(0);
  for (let lane = 0; lane < state.compiled.lanes; lane++) {
    const { winner, health, bonusPoints } = trial(state, lane);
    if (winner === null) continue;
    const worth = weights.breakthroughs + weights.bonus * bonusPoints + weights.margin * health;
    value += winner === 0 ? worth : -worth;
  }
  return value;
}
