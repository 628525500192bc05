// The packed board in the plain terms of `LanesView`.
import type { Weights } from "../../core/state.js";
import { ENEMY_BONUS, HEALTH, OWN_BONUS, WINNER } from "./battle.js";
import type { Board } from "./board.js";
import { type Grid, queueIn, spotsOf, typeOn } from "./grid.js";
import { cellOf, kindOf, laneOf, type LanesMove, originOf, type Spot, targetOf, typeOf } from "./move.js";
import type { LanesState } from "./state.js";
import type { LanesMoveDetails, LanesTrial, LanesUnit } from "./view.js";

function unitOn({ typeNames }: Board, spot: Spot, type: number): LanesUnit {
  return { type: typeNames[type - 1], lane: laneOf(spot), cell: cellOf(spot) + 1 };
}

export function unitsOn(board: Board, grid: Grid): LanesUnit[] {
  return spotsOf(grid).map((spot) => unitOn(board, spot, typeOn(grid, spot, board.width)));
}

export function describeMove(board: Board, grid: Grid, move: LanesMove): LanesMoveDetails {
  const kind = (["deploy", "jump", "convert", "pass"] as const)[kindOf(move)];
  if (kind === "pass") return { kind };
  if (kind !== "jump") return { kind, to: unitOn(board, targetOf(move), typeOf(move)) };
  const type = typeOn(grid, originOf(move), board.width);
  return { kind, from: unitOn(board, originOf(move), type), to: unitOn(board, targetOf(move), type) };
}

export function trial(state: LanesState, lane: number): LanesTrial {
  const { battles, bonusPoints } = state.board;
  const at = battles.outcome(queueIn(state.side(0).grid, lane), queueIn(state.side(1).grid, lane));
  const { outcomes } = battles;
  if (outcomes[at + WINNER] === 0) return { winner: null, health: 0, bonusPoints: 0 };
  const winner = outcomes[at + WINNER] > 0 ? 0 : 1;
  const bonuses = ((state.side(winner).held >> lane) & 1) * (outcomes[at + OWN_BONUS] + outcomes[at + ENEMY_BONUS]);
  return { winner, health: Math.abs(outcomes[at + HEALTH]), bonusPoints: (bonuses * bonusPoints) / 1000 };
}

export const LANES_WEIGHTS = { points: 1, breakthroughs: 1, bonus: 1, margin: 0.01 };

/** The first seat's lead in points, plus what a battle now would add to it. */
export function evaluate(state: LanesState, weights: Weights): number {
  let value = weights.points * state.lead(0);
  for (let lane = 0; lane < state.board.lanes; lane++) {
    const { winner, health, bonusPoints } = trial(state, lane);
    if (winner === null) continue;
    const worth = weights.breakthroughs + weights.bonus * bonusPoints + weights.margin * health;
    value += winner === 0 ? worth : -worth;
  }
  return value;
}
