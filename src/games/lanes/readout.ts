// The packed board in the plain terms of `LanesView`.
import { type Weights, type Seat, otherSeat } from "../../contract/state.js";
import { has, membersOf } from "../../util/small-set.js";
import { ENEMY_BONUS, HEALTH, OWN_BONUS, WINNER } from "./battle/outcomes.js";
import type { CompiledRules } from "./rules/compiled.js";
import { type Grid, spotsOf, typeOn } from "./rules/grid.js";
import { cellOf, kindOf, laneOf, type LanesMove, originOf, type Spot, targetOf, typeOf } from "./rules/move.js";
import type { Position } from "./rules/position.js";
import { spotName, laneName } from "./text/notation.js";
import type { LanesMoveDetails, LanesTrial, LanesUnit } from "./view.js";

function unitOn({ typeNames }: CompiledRules, spot: Spot, type: number): LanesUnit {
  return { type: typeNames[type - 1], lane: laneOf(spot), cell: cellOf(spot) + 1 };
}

export function unitsOn(compiled: CompiledRules, grid: Grid): LanesUnit[] {
  return spotsOf(grid).map((spot) => unitOn(compiled, spot, typeOn(grid, spot, compiled.width)));
}

export function describeMove(compiled: CompiledRules, grid: Grid, move: LanesMove): LanesMoveDetails {
  const kind = (["deploy", "jump", "convert", "pass"] as const)[kindOf(move)];
  if (kind === "pass") return { kind };
  if (kind !== "jump") return { kind, to: unitOn(compiled, targetOf(move), typeOf(move)) };
  const type = typeOn(grid, originOf(move), compiled.width);
  return { kind, from: unitOn(compiled, originOf(move), type), to: unitOn(compiled, targetOf(move), type) };
}

export function trial(state: Position, lane: number): LanesTrial {
  const { compiled } = state;
  const { battles, bonusPoints } = compiled;
  const at = battles.outcome(
    compiled.formation(state.side(0).grid, lane),
    compiled.formation(state.side(1).grid, lane),
  );
  const { outcomes } = battles;
  if (outcomes[at + WINNER] === 0) return { winner: null, health: 0, bonusPoints: 0 };
  const winner = outcomes[at + WINNER] > 0 ? 0 : 1;
  const bonuses = Number(has(state.side(winner).held, lane)) * (outcomes[at + OWN_BONUS] + outcomes[at + ENEMY_BONUS]);
  return { winner, health: Math.abs(outcomes[at + HEALTH]), bonusPoints: (bonuses * bonusPoints) / 1000 };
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

/** For an agent in another process, from the view of its seat. Cells are named as in moves. */
export function observation(view: Position, seat: Seat): object {
  const { compiled, round, actionPoints } = view;
  const [own, enemy] = [view.side(seat), view.side(otherSeat(seat))];
  const units = (grid: Grid): Record<string, string> => {
    const types: Record<string, string> = {};
    for (const spot of spotsOf(grid))
      types[spotName(spot)] = compiled.typeNames[typeOn(grid, spot, compiled.width) - 1];
    return types;
  };
  return {
    round,
    actionPoints,
    own: units(own.grid),
    opponent: units(enemy.grid),
    held: membersOf(own.held).map(laneName),
    threatened: membersOf(enemy.held).map(laneName),
    points: view.points(own) / 1000,
    opponentPoints: view.points(enemy) / 1000,
  };
}
