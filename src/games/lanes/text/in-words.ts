import type { MoveCaption } from "../../../contract/drawing.js";
import { resultOf } from "../readout.js";
import type { LanesMove } from "../rules/move.js";
import { fightLane } from "../rules/round.js";
import type { LanesState } from "../state.js";
import type { LanesUnit } from "../view.js";
import { laneName } from "./notation.js";

const placeOf = ({ lane, cell }: LanesUnit): string => `${laneName(lane)}${cell}`;

/** "the water unit on c2 jumps to a4" */
export function moveInWords(before: LanesState, move: LanesMove): string {
  const { kind, from, to } = before.describeMove(move);
  const { isPriced } = before.compiled;
  if (!to)
    return isPriced ? `ends its turn, with ${before.gold(before.toMove)} gold left` : "passes, as no cell is free";
  const price = before.side(before.toMove).priceOf(move) / 1000;
  const paid = price > 0 ? `, for ${price} gold` : "";
  if (from) return `the ${from.type} unit on ${placeOf(from)} jumps to ${placeOf(to)}`;
  if (kind === "deploy") return `a new ${to.type} unit goes on ${placeOf(to)}${paid}`;
  const old = before.units(before.toMove).find((unit) => placeOf(unit) === placeOf(to));
  return `the ${old?.type} unit on ${placeOf(to)} turns into ${to.type}${paid}`;
}

const pointsOf = (points: number, kind = ""): string => `${points} ${kind}point${points === 1 ? "" : "s"}`;

/** Lane by lane, the battle that follows the last move of a round. */
export function battleInWords(before: LanesState, move: LanesMove): MoveCaption["sequel"] {
  const { rules, round } = before;
  if (round < rules.firstBattleRound) return [{ text: `There is no battle before round ${rules.firstBattleRound}.` }];
  // To play the move would be to fight the battle, and lose the sight of it.
  const arrayed = before.clone();
  arrayed.side(before.toMove).grid.apply(move);
  return Array.from({ length: rules.lanes }, (_, lane) => {
    const outcome = fightLane(arrayed.side(0), arrayed.side(1), round, lane, before.luck);
    const { winner, bonusPoints } = resultOf(arrayed, lane, outcome);
    const isManned = ([0, 1] as const).map((seat) => arrayed.units(seat).some((unit) => unit.lane === lane));
    const name = `lane ${laneName(lane)}`;
    if (winner === null)
      return { text: isManned.includes(true) ? `Nobody breaks through ${name}.` : `Nobody is in ${name}.` };
    const bonus = bonusPoints > 0 ? `, and ${pointsOf(bonusPoints, "bonus ")} for winning it twice in a row` : "";
    return {
      seat: winner,
      text: `wins ${name}${isManned.includes(false) ? " unopposed" : ""}: ${pointsOf(rules.breakthroughPoints)} for the breakthrough${bonus}.`,
    };
  });
}
