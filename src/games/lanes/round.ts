// What happens once both seats have had their turn.
import { ENEMY_BONUS, OWN_BONUS, WINNER } from "./battle.js";
import type { Board } from "./board.js";
import { copyInto, queueIn, removeForemost } from "./grid.js";
import { BY_TYPE } from "./ledger.js";
import { typeAt } from "./queue.js";
import type { Side } from "./side.js";

/** Fights every lane, and scores the breakthroughs and bonuses. */
export const fightRound = (board: Board, round: number, first: Side, second: Side): void => {
  const { battles, lanes, removesFallen, width } = board;
  const { outcomes } = battles;
  let firstWon = 0;
  let secondWon = 0;
  let firstBonuses = 0;
  let secondBonuses = 0;
  for (let lane = 0; lane < lanes; lane++) {
    const own = queueIn(first.grid, lane);
    const enemy = queueIn(second.grid, lane);
    const at = removesFallen ? battles.fight(own, enemy) : battles.outcome(own, enemy);
    if (outcomes[at + WINNER] > 0) {
      firstWon |= 1 << lane;
      firstBonuses += first.breakThrough(lane, outcomes[at + OWN_BONUS] | 0);
    } else if (outcomes[at + WINNER] < 0) {
      secondWon |= 1 << lane;
      secondBonuses += second.breakThrough(lane, outcomes[at + ENEMY_BONUS] | 0);
    }
    if (!removesFallen) continue;
    removeForemost(first.grid, lane, battles.ownFallen, width);
    removeForemost(second.grid, lane, battles.enemyFallen, width);
  }
  first.score(round, firstWon, firstBonuses, second);
  second.score(round, secondWon, secondBonuses, first);
};

/** Shows a side's grid to the opponent, and closes its books for the round. */
export const closeRound = (board: Board, round: number, { grid, shown, ledger }: Side): void => {
  if (board.simultaneous) copyInto(shown, grid);
  ledger?.endRound();
  if (!ledger || round < board.rounds) return;
  for (let lane = 0; lane < board.lanes; lane++) {
    for (let queue = queueIn(grid, lane); queue !== 0; queue >>>= board.width) {
      ledger.unit(typeAt(queue, 0, board.width), BY_TYPE.onFinalGrid);
    }
  }
};
