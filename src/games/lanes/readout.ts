// The board in the plain terms of `LanesView`.
import { type Weights, type Seat, otherSeat } from "../../contract/state.js";
import { has, membersOf } from "../../util/small-set.js";
import type { LaneOutcome } from "./battle/field.js";
import type { CompiledRules } from "./rules/compiled.js";
import { cellOf, kindOf, laneOf, type LanesMove, originOf, type Spot, targetOf, typeOf } from "./rules/move.js";
import type { Position } from "./rules/position.js";
import type { Side } from "./rules/side.js";
import { spotName, laneName } from "./text/notation.js";
import type { LanesMoveDetails, LanesTrial, LanesUnit } from "./view.js";

function unitOn({ typeNames }: CompiledRules, spot: Spot, type: number): LanesUnit {
  return { type: typeNames[type - 1], lane: laneOf(spot), cell: cellOf(spot) + 1 };
}

export function unitsOf({ compiled, grid }: Side): LanesUnit[] {
  return grid.spots().map((spot) => unitOn(compiled, spot, grid.typeOn(spot)));
}

/** The names of the types that a side may use. */
export function deckOf({ compiled, grid, lawful }: Side): string[] {
  return grid.deck.typesIn(lawful).map((type) => compiled.typeNames[type - 1]);
}

export function describeMove({ compiled, grid }: Side, move: LanesMove): LanesMoveDetails {
  const kind = (["deploy", "jump", "convert", "pass"] as const)[kindOf(move)];
  if (kind === "pass") return { kind };
  if (kind !== "jump") return { kind, to: unitOn(compiled, targetOf(move), typeOf(move)) };
  const type = grid.typeOn(originOf(move));
  return { kind, from: unitOn(compiled, originOf(move), type), to: unitOn(compiled, targetOf(move), type) };
}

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

/** For an agent in another process, from the view of its seat. Cells are named as in moves. */
export function observation(view: Position, seat: Seat): object {
  const { compiled, round } = view;
  const own = view.side(seat);
  const enemy = view.side(otherSeat(seat));
  const units = ({ grid }: Side): Record<string, string> => {
    const types: Record<string, string> = {};
    for (const spot of grid.spots()) types[spotName(spot)] = compiled.typeNames[grid.typeOn(spot) - 1];
    return types;
  };
  return {
    round,
    actionPoints: view.side(view.toMove).actionPointsLeft,
    own: units(own),
    opponent: units(enemy),
    held: membersOf(own.held).map(laneName),
    threatened: membersOf(enemy.held).map(laneName),
    points: view.points(own) / 1000,
    opponentPoints: view.points(enemy) / 1000,
    ...(compiled.isPriced && { gold: own.gold / 1000, opponentGold: enemy.gold / 1000 }),
    ...(compiled.dealt > 0 && { deck: deckOf(own), opponentDeck: deckOf(enemy) }),
  };
}
