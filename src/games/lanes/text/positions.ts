import { InputError } from "../../../contract/errors.js";
import { otherSeat, type Seat } from "../../../contract/state.js";
import { has, including } from "../../../util/small-set.js";
import { folded, quoted, suggestion } from "../../../util/text.js";
import type { Positions } from "../../tools/positions.js";
import { OPENING_ROUNDS } from "../agents/opening.js";
import { thousandths } from "../rules/amounts.js";
import { copyInto, isOccupied, put } from "../rules/grid.js";
import { spotOf } from "../rules/move.js";
import { LanesState } from "../state.js";
import { laneName, spotName } from "./notation.js";
import { switchNames } from "./switches.js";

/** Sets one switch, or says why it can't be set. */
function set(state: LanesState, seat: Seat, text: string): string | undefined {
  const { compiled, rules } = state;
  const [, own, row, rest] = /^(ki)?(\d)(.+)$/i.exec(text) ?? [];
  if (rest === undefined) return "a switch looks like KI23Wasser, 44Feuer, KI4Basis or 2Basis";
  const lane = Number(row) - 2;
  if (lane < 0 || lane >= compiled.lanes)
    return `there is no row ${row}; the lanes are the rows 2 to ${compiled.lanes + 1}`;
  const [side, other] = (own ? [seat, otherSeat(seat)] : [otherSeat(seat), seat]).map((each) => state.side(each));
  if (folded(rest) === "basis") {
    if (has(other.held, lane)) return `lane ${laneName(lane)} can't be both held and threatened`;
    side.held = including(side.held, lane);
    return undefined;
  }

  const [cell, name] = [Number(rest[0]), rest.slice(1)];
  if (!(cell >= 1 && cell <= rules.cells))
    return `after the row comes "Basis", or a cell from 1 to ${rules.cells} and a type`;
  const names = switchNames(compiled);
  const isLike = (known: string): boolean => folded(known.replace(/_/g, " ")) === folded(name.replace(/_/g, " "));
  const type =
    1 +
    ([names.indexOf(name), names.findIndex(isLike), compiled.typeNames.findIndex(isLike)].find((i) => i >= 0) ?? -1);
  if (type === 0) return `unknown unit type ${quoted(name)}; ${suggestion(name, names)}`;
  const spot = spotOf(lane, cell - 1);
  if (isOccupied(side.grid, spot)) return `${own ? "the AI" : "the opponent"} has two units on ${spotName(spot)}`;
  put(side.grid, spot, type, compiled.width);
  return undefined;
}

export const positions: Positions<LanesState> = {
  setUp(state, { position, round, seat, points }) {
    const { rules, compiled } = state;
    if (round < 1 || round > rules.rounds) throw new InputError(`round: expected 1 to ${rules.rounds}, found ${round}`);
    if (points?.some((each) => each >= (rules.pointsToWin ?? Infinity)))
      throw new InputError("points: with so many, the game is over");
    const switches = position.split(/[,;]?(?:\s+|$)|[,;](?=(?:ki)?\d)/i).filter(Boolean);
    const troubles = switches
      .map((word) => {
        const trouble = set(state, seat, word);
        return trouble && `position: ${word}: ${trouble}`;
      })
      .filter(Boolean);
    if (troubles.length > 0) throw new InputError(troubles.join("\n"));
    for (const each of [0, 1] as const) {
      const side = state.side(each);
      copyInto(side.shown, side.grid);
      side.headStart = thousandths(points?.[each ^ seat] ?? 0);
    }
    state.round = round;
    state.turns = 2 * (round - 1);
    state.toMove = compiled.alternating && round % 2 === 0 ? 1 : 0;
    state.actionPoints = state.side(state.toMove).actionPoints;
  },
  handTo(state, seat) {
    if (seat !== state.toMove && !state.compiled.simultaneous) state.turns++;
    state.toMove = seat;
    state.actionPoints = state.side(seat).actionPoints;
  },
  format: (state) => ({ round: state.round, position: state.scan(state.toMove).join(" ") }),
  refusal: ({ type, opening }, round) =>
    type === "documented" && !Array.isArray(opening) && round <= OPENING_ROUNDS
      ? `before round ${OPENING_ROUNDS + 1} the documented AI follows its opening script, whose memory a position doesn't hold`
      : undefined,
};
