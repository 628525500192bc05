import { folded, listOf } from "../util/text.js";
import type { Move, State } from "./state.js";

export function formatMove(state: State, move: Move): string {
  return state.formatMove ? state.formatMove(move) : String(move);
}

/** The position as text, or nothing if the game has no `toString` of its own. */
export function positionText(state: State): string {
  return state.toString === Object.prototype.toString ? "" : String(state);
}

/** So many words may be one move, as a name may have spaces. */
const MOST_WORDS = 12;

export const wordsOf = (text: string): string[] => text.split(/[\s;]+/).filter(Boolean);

/** Of the moves that the words from `at` on could begin with, the one with the most words that `read` accepts. */
export function firstMoveIn(
  words: readonly string[],
  at: number,
  read: (text: string) => Move | undefined,
): { move: Move; end: number } | undefined {
  for (let end = Math.min(words.length, at + MOST_WORDS); end > at; end--) {
    const move = read(words.slice(at, end).join(" "));
    if (move !== undefined) return { move, end };
  }
  return undefined;
}

export function legalMoveOf(state: State, text: string): Move | undefined {
  const read = readMove(state, text);
  return "move" in read ? read.move : undefined;
}

/** The legal move that a text means, whatever its letter case and spaces, or the rule that it breaks. */
export function readMove(state: State, text: string): { move: Move } | { why: string } {
  if (state.outcome) return { why: "the game is already over" };
  const legal = state.legalMoves();
  const parsed = state.parseMove?.(text);
  if (parsed !== undefined && legal.includes(parsed)) return { move: parsed };

  const written = legal.map((move) => formatMove(state, move));
  if (parsed === undefined) {
    const alike = written.filter((other) => folded(other) === folded(text));
    const meant = alike.length === 1 ? alike[0] : text;
    if (written.includes(meant)) return { move: legal[written.indexOf(meant)] };
  }
  const shown = written.length > 12 ? [...written.slice(0, 12), "others"] : written;
  return { why: state.whyIllegal?.(text) ?? `the legal moves are ${listOf(shown)}` };
}
