// What happens once both seats have had their turn.
import { EMPTY, including } from "../../../util/small-set.js";
import { ENEMY_BONUS, OWN_BONUS, WINNER } from "../battle/outcomes.js";
import { behindForemost, foremost, NOBODY } from "../battle/queue.js";
import type { CompiledRules } from "./compiled.js";
import { copyInto, queueIn, removeAt } from "./grid.js";
import { BY_TYPE } from "./ledger.js";
import type { LaneSet } from "./move.js";
import type { Side } from "./side.js";

/** Fights every lane, and scores the breakthroughs and bonuses. */
export const fightRound = (compiled: CompiledRules, round: number, first: Side, second: Side): void => {
  const { battles, lanes, removesFallen, width } = compiled;
  let firstWon: LaneSet = EMPTY;
  let secondWon: LaneSet = EMPTY;
  let firstBonuses = 0;
  let secondBonuses = 0;
  for (let lane = 0; lane < lanes; lane++) {
    const own = compiled.formation(first.grid, lane);
    const enemy = compiled.formation(second.grid, lane);
    const at = battles.outcome(own, enemy);
    const { outcomes } = battles;
    if (outcomes[at + WINNER] > 0) {
      firstWon = including(firstWon, lane);
      firstBonuses += first.breakThrough(lane, outcomes[at + OWN_BONUS] | 0);
    } else if (outcomes[at + WINNER] < 0) {
      secondWon = including(secondWon, lane);
      secondBonuses += second.breakThrough(lane, outcomes[at + ENEMY_BONUS] | 0);
    }
    if (!removesFallen) continue;
    const fallen = battles.fallen(own, enemy);
    if (fallen & 255) removeAt(first.grid, lane, fallen, width);
    if (fallen >> 8) removeAt(second.grid, lane, fallen >> 8, width);
  }
  first.score(round, firstWon, firstBonuses, second);
  second.score(round, secondWon, secondBonuses, first);
};

/** Shows a side's grid to the opponent, and closes its books for the round. */
export const closeRound = (compiled: CompiledRules, isLast: boolean, { grid, shown, ledger }: Side): void => {
  if (compiled.simultaneous) copyInto(shown, grid);
  ledger?.endRound();
  if (!ledger || !isLast) return;
  for (let lane = 0; lane < compiled.lanes; lane++) {
    for (let queue = queueIn(grid, lane); queue !== NOBODY; queue = behindForemost(queue, compiled.width)) {
      ledger.unit(foremost(queue, compiled.width), BY_TYPE.onFinalGrid);
    }
  }
};
