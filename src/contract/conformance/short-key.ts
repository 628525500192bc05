// Looks for proof that key() leaves out something that decides games. Positions that are reached in another order, or
// that mirror each other, rightly share a key, so nothing counts as proof but another end.
import { type Game, hidesInformation, startOf } from "../game.js";
import { Stream } from "../rng.js";
import { chanceMove, type Move, movesOf, type State, after } from "../state.js";
import { endingOf } from "./breach.js";

export const SHORT_KEY =
  "key() is equal for two positions from which the game goes on differently, which misleads alphabeta; put all that decides the game into key(), or leave key() out";

/** So many of the last moves are played again in another order, or with one replaced. */
const LINE = 4;
const LONGEST_GAME = 400;

/** `goesOn` is asked before each move that it plays, and ends the search. */
export function hasShortKey(game: Game, rules: unknown, goesOn: () => boolean): boolean {
  const start = startOf(game, rules);
  // Dice of the game's own are in no key, and alphabeta plays no game that hides something.
  if (!start.key || start.reseed || start.outcome || hidesInformation(game, rules)) return false;
  return new TwinSearch(goesOn).findsProof(start);
}

/** How the game ended, or else the key. */
const markOf = (state: State): string => (state.outcome ? `end ${endingOf(state.outcome)}` : `key ${state.key?.()}`);

function possibleMoves(state: State): readonly Move[] {
  const weights = state.toMove === "chance" ? state.chanceWeights?.() : undefined;
  return weights ? movesOf(state).filter((_, i) => weights[i] > 0) : movesOf(state);
}

/** A position, after so many moves of the seats. */
interface Reached {
  readonly state: State;
  readonly moves: number;
}

class TwinSearch {
  private readonly rng = new Stream(1);
  /** By the number of moves too. A search compares no others, so a key needn't count the moves up to a limit. */
  private readonly seen = new Map<string, { state: State; way: string }>();
  private isSpent = false;

  constructor(private readonly goesOn: () => boolean) {}

  findsProof(start: State): boolean {
    while (!this.isSpent) {
      const way: Move[] = [];
      const past: Reached[] = [{ state: start, moves: 0 }];
      while (!this.isSpent && !past[way.length].state.outcome && way.length < LONGEST_GAME) {
        const move = this.anyMove(past[way.length].state);
        past.push(this.step(past[way.length], move));
        way.push(move);
        if (this.hasFalseTwin(past[way.length], way)) return true;
        // In a large game, two random games hardly ever meet.
        const from = Math.max(0, way.length - 1 - this.rng.int(LINE));
        const other = this.varied(past[from], way.slice(from));
        if (this.hasFalseTwin(other.reached, [...way.slice(0, from), ...other.line])) return true;
      }
    }
    return false;
  }

  /** The line with two of its moves swapped, or its first replaced, as far as that is legal. */
  private varied(from: Reached, moves: readonly Move[]): { reached: Reached; line: Move[] } {
    const swapped = this.rng.int(moves.length);
    const wanted = moves.with(swapped, moves[0]).with(0, swapped === 0 ? this.anyMove(from.state) : moves[swapped]);
    const line: Move[] = [];
    let reached = from;
    for (const move of wanted) {
      if (reached.state.outcome || !possibleMoves(reached.state).includes(move)) break;
      reached = this.step(reached, move);
      line.push(move);
    }
    return { reached, line };
  }

  private hasFalseTwin({ state, moves }: Reached, line: readonly Move[]): boolean {
    if (state.outcome) return false;
    const key = `${moves} ${markOf(state)}`;
    const way = line.join("\n");
    const twin = this.seen.get(key);
    if (!twin) this.seen.set(key, { state, way });
    return twin !== undefined && twin.way !== way && this.partWays(state, twin.state);
  }

  /** Plays on from both, by moves that keep their keys equal. */
  private partWays(first: State, second: State): boolean {
    let a = first;
    let b = second;
    for (let moves = 0; moves < LONGEST_GAME && !this.isSpent && !a.outcome; moves++) {
      if (a.toMove !== b.toMove) return true;
      const move = this.anyMove(a);
      const next = this.after(a, move);
      let match = possibleMoves(b).includes(move) ? this.after(b, move) : undefined;
      if (!match || markOf(match) !== markOf(next)) {
        const replies = this.successors(b);
        if (endsAmong(replies) !== endsAmong(this.successors(a))) return true;
        match = replies.find((reply) => markOf(reply) === markOf(next));
      }
      if (!match) return false;
      a = next;
      b = match;
    }
    return false;
  }

  private successors(state: State): State[] {
    return possibleMoves(state).map((move) => this.after(state, move));
  }

  private anyMove(state: State): Move {
    return state.toMove === "chance" ? chanceMove(state, this.rng) : this.rng.pick(movesOf(state));
  }

  private step({ state, moves }: Reached, move: Move): Reached {
    return { state: this.after(state, move), moves: moves + Number(state.toMove !== "chance") };
  }

  private after(state: State, move: Move): State {
    this.isSpent ||= !this.goesOn();
    return after(state, move);
  }
}

const endsAmong = (states: readonly State[]): string =>
  [...new Set(states.map(({ outcome }) => (outcome ? endingOf(outcome) : "open")))].sort().join();
