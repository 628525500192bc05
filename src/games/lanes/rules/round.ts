// What happens once both seats have had their turn.
import type { Rng } from "../../../contract/rng.js";
import type { Seat } from "../../../contract/state.js";
import { EMPTY, including, lowestOf, membersOf, withoutLowest } from "../../../util/small-set.js";
import type { LaneOutcome } from "../battle/field.js";
import { BY_TYPE } from "./ledger.js";
import type { Side } from "./side.js";
import { type LaneSet, spotOf } from "./spot.js";

/** The luck of a real game's battles. */
export interface Luck {
  forLane(round: number, lane: number): Rng;
}

/** The battle of one lane, from the first side. Without luck, it goes as its trial does. */
export function fightLane(first: Side, second: Side, round: number, lane: number, luck?: Luck): LaneOutcome {
  const { compiled, trials } = first;
  const own = first.grid.formationIn(lane);
  const enemy = second.grid.formationIn(lane);
  const trial = trials.outcome(own, enemy);
  const rng = trial.isLucky ? luck?.forLane(round, lane) : undefined;
  // Only a battle that is fought anew shows who fell.
  return rng || compiled.removesFallen ? trials.field.fight(own, enemy, rng) : trial;
}

/** Fights every lane, and scores the breakthroughs and bonuses. */
export const fightRound = (round: number, first: Side, second: Side, luck?: Luck): void => {
  const { lanes, removesFallen } = first.compiled;
  let firstWon: LaneSet = EMPTY;
  let secondWon: LaneSet = EMPTY;
  let firstBonuses = 0;
  let secondBonuses = 0;
  for (let lane = 0; lane < lanes; lane++) {
    const { winner, ownBonus, enemyBonus } = fightLane(first, second, round, lane, luck);
    if (winner > 0) {
      firstWon = including(firstWon, lane);
      firstBonuses += first.breakThrough(lane, ownBonus);
    } else if (winner < 0) {
      secondWon = including(secondWon, lane);
      secondBonuses += second.breakThrough(lane, enemyBonus);
    }
    if (removesFallen) removeFallen([first, second], lane);
  }
  first.score(round, firstWon, firstBonuses, second);
  second.score(round, secondWon, secondBonuses, first);
};

function removeFallen(sides: readonly Side[], lane: number): void {
  const { field } = sides[0].trials;
  sides.forEach(({ grid }, seat) =>
    membersOf(grid.cellsIn(lane)).forEach((cell, nth) => {
      if (field.hasFallen(seat as Seat, nth)) grid.remove(spotOf(lane, cell));
    }),
  );
}

/** Shows a side's grid to the opponent, and closes its books for the round. */
export const closeRound = (isLast: boolean, { compiled, grid, shown, ledger }: Side): void => {
  if (compiled.simultaneous) shown.become(grid);
  ledger?.endRound();
  if (!ledger || !isLast) return;
  for (let lane = 0; lane < compiled.lanes; lane++) {
    for (let rest = grid.cellsIn(lane); rest !== EMPTY; rest = withoutLowest(rest))
      ledger.unit(grid.typeOn(spotOf(lane, lowestOf(rest))), BY_TYPE.onFinalGrid);
  }
};
