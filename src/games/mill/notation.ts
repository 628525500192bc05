import { otherSeat } from "../../contract/state.js";
import { bitsOf } from "../../util/bits.js";
import { folded } from "../../util/text.js";
import { NEIGHBOURS, POINT_NAMES, type Points } from "./board.js";
import { HAND, type MillMove, moveOf, originOf, REMOVAL, targetOf } from "./move.js";
import type { MillMoveDetails, MillView } from "./view.js";

export const namesOf = (points: Points): string[] => bitsOf(points).map((point) => POINT_NAMES[point]);

export function describeMove(move: MillMove): MillMoveDetails {
  const from = originOf(move);
  const to = targetOf(move);
  if (from === HAND) return { kind: "place", to: POINT_NAMES[to] };
  if (from === REMOVAL) return { kind: "remove", from: POINT_NAMES[to] };
  return { kind: (NEIGHBOURS[from] >> to) & 1 ? "slide" : "fly", from: POINT_NAMES[from], to: POINT_NAMES[to] };
}

export function formatMove(move: MillMove): string {
  const { kind, from, to } = describeMove(move);
  return kind === "remove" ? `x${from}` : kind === "place" ? `${to}` : `${from}-${to}`;
}

/** The move, or why the text is none. */
export function parseMove(text: string): MillMove | string {
  const [, prefix = "", from, to] = /^(x)?(?:([a-z]\d)[-–]?)?([a-z]\d)$/.exec(folded(text)) ?? [];
  if (to === undefined || (prefix && from)) return "a move looks like d2 (place), d2-d3 (slide or fly) or xa1 (remove)";
  const unknown = [from, to].find((name) => name !== undefined && !POINT_NAMES.includes(name));
  if (unknown) return `the board has no point ${unknown}`;
  return moveOf(prefix ? REMOVAL : from ? POINT_NAMES.indexOf(from) : HAND, POINT_NAMES.indexOf(to));
}

export function whyIllegal(state: MillView, text: string): string {
  const move = parseMove(text);
  if (typeof move === "string") return move;
  const { kind, from = "", to = "" } = describeMove(move);
  const { toMove, rules } = state;
  const own = state.stones(toMove);
  const enemy = state.stones(otherSeat(toMove));
  if (kind !== "remove" && state.removalsDue > 0)
    return "a mill was closed, so the turn goes on with a removal, such as xa1";
  if (kind === "remove") {
    if (state.removalsDue === 0) return "a stone is removed only right after closing a mill";
    if (!enemy.includes(from)) return `the opponent has no stone on ${from}`;
    return `${from} stands in a mill, which is safe${rules.removeFromMills === "never" ? "" : " while another stone can be taken"}`;
  }
  if (kind === "place" && state.inHand(toMove) === 0) return "no stone is left in hand; move one, as in d2-d3";
  if (kind !== "place" && state.inHand(toMove) > 0) return "all stones in hand are placed before any moves";
  if (kind !== "place" && !own.includes(from)) return `the seat to move has no stone on ${from}`;
  if (own.includes(to) || enemy.includes(to)) return `${to} is taken`;
  if (kind === "fly" && !(rules.flying && own.length === 3)) {
    return `${to} is no neighbour of ${from}, and ${rules.flying ? "only a player with three stones may fly" : "flying is off"}`;
  }
  return `it closes a mill again too soon after opening it (recloseDelay is ${rules.recloseDelay})`;
}

/** `g1xb2` is the move `g1` and the removal `xb2`. */
export const splitMoves = (text: string): string[] => text.split(/(?<=\d)\s*(?=x)/i);
