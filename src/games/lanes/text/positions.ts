import { StartError } from "../../../contract/errors.js";
import type { Positions } from "../../../contract/positions.js";
import { otherSeat } from "../../../contract/state.js";
import type { AgentSpec } from "../../../match/spec.js";
import { including } from "../../../util/small-set.js";
import { OPENING_ROUNDS } from "../agents/opening.js";
import { thousandths } from "../rules/amounts.js";
import { MAX_DECK } from "../rules/limits.js";
import { type Outfit, sidesOf } from "../rules/setup.js";
import type { Side } from "../rules/side.js";
import type { LanesState } from "../state.js";
import { readSwitches, type TypedSide, writeSwitches } from "./switches.js";

/**
 * A typed deck takes the place of the side's own. Whatever stands on the board must have a slot too, and where slots
 * run short, a deck that wasn't typed makes room for it.
 */
function outfitFor({ compiled, actionPoints, grid, lawful: own }: Side, typed: TypedSide): Outfit {
  const lawful = typed.deck.length > 0 ? typed.deck : grid.deck.typesIn(own);
  if (compiled.dealt === 0) return { actionPoints, lawful };
  const needed = new Set([...typed.deck, ...typed.units.values()]);
  if (needed.size > MAX_DECK)
    throw new StartError("position", [`a side has ${needed.size} types, more than the limit of ${MAX_DECK}`]);
  return { actionPoints, lawful, deck: [...new Set([...needed, ...lawful])].slice(0, MAX_DECK) };
}

export const positions: Positions<LanesState> = {
  setUp(state, { position, round, seat, points }) {
    const { rules, compiled } = state;
    if (compiled.hasArmies) throw new StartError("position", ['under "armies", a position can\'t be typed']);
    if (round < 1 || round > rules.rounds)
      throw new StartError("round", [`expected 1 to ${rules.rounds}, found ${round}`]);
    if (points?.some((each) => each >= (rules.pointsToWin ?? Infinity)))
      throw new StartError("points", ["with so many, the game is over"]);
    const ownFirst = readSwitches(compiled, position);
    const typed = [ownFirst[seat], ownFirst[otherSeat(seat)]];
    const sides = sidesOf(compiled, outfitFor(state.side(0), typed[0]), outfitFor(state.side(1), typed[1]));
    sides.forEach((side, each) => {
      const { units, held, gold } = typed[each];
      units.forEach((type, spot) => side.grid.put(spot, type));
      side.shown.become(side.grid);
      side.held = held.reduce(including, side.held);
      side.headStart = thousandths(points?.[each ^ seat] ?? 0);
      if (compiled.isPriced) side.gold = side.firstGold = gold ?? compiled.income[round - 1];
    });
    state.seat(...sides);
    state.round = round;
    state.turns = 2 * (round - 1);
    state.toMove = compiled.alternating && round % 2 === 0 ? 1 : 0;
  },
  handTo(state, seat) {
    if (seat !== state.toMove && !state.compiled.simultaneous) state.turns++;
    state.toMove = seat;
  },
  format: (state) => ({ round: state.round, position: writeSwitches(state, state.toMove) }),
};

/** Whether the agent's move in that round depends on what it remembers, which a typed position doesn't hold. */
export const followsOpening = ({ type, opening }: AgentSpec, round: number): boolean =>
  type === "documented" && !Array.isArray(opening) && round <= OPENING_ROUNDS;
