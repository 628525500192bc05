import type { Rng } from "../../../contract/rng.js";
import { EMPTY, has, lowestOf, minus, withoutLowest } from "../../../util/small-set.js";
import { afterFirstSlot, firstSlot, hasSlot, NO_SLOTS } from "./deck.js";
import { MAX_CELLS, MAX_DECK, MAX_LANES } from "./limits.js";
import { conversion, deployment, jump, type LanesMove, originOf, PASS_MOVE, targetOf, typeOf } from "./move.js";
import type { Side } from "./side.js";
import { cellOf, laneOf, spotOf } from "./spot.js";

/** Scratch space, since a list that grows by `push` is copied again and again. No grid has more spots or moves. */
const FREE = new Uint8Array(MAX_LANES * MAX_CELLS);
const LISTED: LanesMove[] = [];
while (LISTED.length < FREE.length * (FREE.length + MAX_DECK)) LISTED.push(0);

/** Of a side in its turn. */
export function legalMovesOf(side: Side): LanesMove[] {
  const { grid, compiled } = side;
  const { deck } = grid;
  let free = 0;
  for (let lane = 0; lane < compiled.lanes; lane++) {
    for (let rest = minus(compiled.allCells, grid.cellsIn(lane)); rest !== EMPTY; rest = withoutLowest(rest))
      FREE[free++] = spotOf(lane, lowestOf(rest));
  }
  let count = 0;
  if (side.mayPass()) LISTED[count++] = PASS_MOVE;
  for (let slots = side.deployable(); slots !== NO_SLOTS; slots = afterFirstSlot(slots)) {
    const type = deck.typeIn(firstSlot(slots));
    for (let i = 0; i < free; i++) LISTED[count++] = deployment(type, FREE[i]);
  }
  const mayJump = side.mayJump();
  for (let lane = 0; lane < compiled.lanes && (mayJump || side.mayConvert()); lane++) {
    for (let rest = grid.cellsIn(lane); rest !== EMPTY; rest = withoutLowest(rest)) {
      const from = spotOf(lane, lowestOf(rest));
      if (mayJump) for (let i = 0; i < free; i++) LISTED[count++] = jump(from, FREE[i]);
      for (let slots = side.convertible(grid.slotOn(from)); slots !== NO_SLOTS; slots = afterFirstSlot(slots))
        LISTED[count++] = conversion(from, deck.typeIn(firstSlot(slots)));
    }
  }
  return LISTED.slice(0, count);
}

/** Uniform over `legalMovesOf`, mostly without listing them. */
export function randomMoveOf(side: Side, rng: Rng): LanesMove {
  if (!side.isUnhindered) return rng.pick(legalMovesOf(side));
  const { grid, compiled } = side;
  const { deck } = grid;
  const units = grid.countUnits();
  const free = compiled.spots - units;
  const jumps = side.mayJump() ? units * free : 0;
  const conversions = side.mayConvert() ? units * (deck.size - 1) : 0;
  const drawn = rng.int(jumps + conversions + Math.max(free * deck.size, 1));
  if (drawn >= jumps + conversions) {
    if (free === 0) return PASS_MOVE;
    return deployment(deck.typeIn(1 + rng.int(deck.size)), grid.nthSpot(rng.int(free), compiled.allCells));
  }
  const from = grid.nthSpot(rng.int(units));
  if (drawn < jumps) return jump(from, grid.nthSpot(rng.int(free), compiled.allCells));
  const slot = 1 + rng.int(deck.size - 1);
  return conversion(from, deck.typeIn(slot + Number(slot >= grid.slotOn(from))));
}

/** Whether any value is among `legalMovesOf`, without listing them. */
export function isLegalFor(side: Side, move: LanesMove): boolean {
  if (typeof move !== "number") return false;
  if (move === PASS_MOVE) return side.mayPass();
  const { grid, compiled } = side;
  const from = originOf(move);
  const to = targetOf(move);
  const type = typeOf(move);
  const slot = grid.deck.slotOf(type);
  if (laneOf(from) >= compiled.lanes || laneOf(to) >= compiled.lanes || !has(compiled.allCells, cellOf(to)))
    return false;
  if (grid.isOccupied(to)) return move === conversion(to, type) && hasSlot(side.convertible(grid.slotOn(to)), slot);
  return move === jump(from, to)
    ? side.mayJump() && grid.isOccupied(from)
    : move === deployment(type, to) && hasSlot(side.deployable(), slot);
}
