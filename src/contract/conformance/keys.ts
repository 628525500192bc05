import { isDeepStrictEqual } from "node:util";
import { positionText } from "../notation.js";
import { Stream } from "../rng.js";
import { type Move, movesOf, type Seat, type State, viewOf, after } from "../state.js";
import { demand, endingOf } from "./breach.js";

const MOST_KEPT = 20_000;
/** A secret may show in nothing but how the game goes on. */
const MOVES_AHEAD = 20;

/** Holds `key()` and `infoKey()` to their word, by comparing the positions that share one. */
export class KeyAudit {
  private readonly byKey = new Map<number | string, State>();
  private readonly byKnowledge = new Map<string, State>();

  constructor(private readonly hides: boolean) {}

  examine(state: State): void {
    const twin = state.key && twinOf(this.byKey, state.key(), state);
    demand(
      !twin || haveOneFuture(twin, state),
      "key() is equal for two positions that have other moves, which misleads alphabeta",
    );
    const seat = state.toMove;
    if (!this.hides || seat === "chance" || !state.infoKey) return;
    const alike = twinOf(this.byKnowledge, `${seat} ${state.infoKey(seat)}`, state);
    demand(
      !alike || this.seenIn(alike, seat) === this.seenIn(state, seat),
      "view() gives away hidden facts: it differs between two positions that have one infoKey(). If the seat may know the difference, add it to infoKey()",
    );
  }

  private seenIn(state: State, seat: Seat): string {
    const rng = new Stream(2);
    const view = viewOf(state, seat, rng);
    const text = positionText(view);
    const moves: Move[] = [];
    while (moves.length < MOVES_AHEAD && !view.outcome) view.play((moves[moves.length] = rng.pick(movesOf(view))));
    return JSON.stringify([text, moves, view.outcome]);
  }
}

function twinOf<Key>(known: Map<Key, State>, key: Key, state: State): State | undefined {
  const twin = known.get(key);
  if (!twin && known.size < MOST_KEPT) known.set(key, state.clone());
  return twin;
}

/** Mirrored positions may share a key although their moves differ; then the moves lead to the same keys. */
function haveOneFuture(a: State, b: State): boolean {
  const agree = (of: (state: State, move: Move) => unknown): boolean => {
    const results = (state: State): string[] => movesOf(state).map((move) => String(of(state, move)));
    return isDeepStrictEqual(results(a).sort(), results(b).sort());
  };
  const keyAfter = (state: State, move: Move): unknown => {
    const next = after(state, move);
    return next.outcome ? `end ${endingOf(next.outcome)}` : next.key?.();
  };
  return a.toMove === b.toMove && (agree((_, move) => move) || agree(keyAfter));
}
