import type { AgentContext } from "../contract/agent.js";
import { type Game, isLegal, type Problem } from "../contract/game.js";
import { firstMoveIn, legalMoveOf, wordsOf } from "../contract/notation.js";
import type { Move, State } from "../contract/state.js";
import { quoted } from "../util/text.js";

/** A turn is its moves in one text, or in a list where a text would be unclear. */
export type Turns = (string | string[])[];

export const asTurn = (moves: readonly string[]): Turns[number] =>
  moves.some((move) => /[\s;]/.test(move)) ? [...moves] : moves.join(" ");

export const piecesOf = (turn: Turns[number]): string[] => (typeof turn === "string" ? wordsOf(turn) : turn);

/** For a game whose moves can be read in any position: the turn's moves, or else the first word that is none. */
function parsed(turn: Turns[number], state: State): Move[] | string {
  const words = piecesOf(turn);
  const moves: Move[] = [];
  for (let at = 0; at < words.length;) {
    const found = firstMoveIn(words, at, (text) => state.parseMove?.(text));
    if (!found) return words[at];
    moves.push(found.move);
    at = found.end;
  }
  return moves;
}

/** Only a game with `parseMove` can tell a move that is unreadable from one that isn't legal just now. */
export function unreadable(key: string, turns: Turns, start: State): Problem[] {
  return turns.flatMap((turn, i) => {
    const word = start.parseMove && parsed(turn, start);
    if (typeof word !== "string") return [];
    return {
      path: [key, i],
      message: `${quoted(word)} is no move${start.whyIllegal ? `: ${start.whyIllegal(word)}` : ""}`,
    };
  });
}

export interface ScriptContext<Rules = unknown> extends Pick<AgentContext<Rules>, "rules" | "explain"> {
  readonly game: Pick<Game, "shortcuts">;
}

const knownMoves = new WeakMap<Turns, { rules: unknown; moves: (Move[] | string)[] }>();

/** Follows a list of turns through one game. */
export class Script {
  private turn = -1;
  private done = 0;

  constructor(
    private readonly turns: Turns,
    private readonly context: ScriptContext,
  ) {}

  rewind(): void {
    this.done = 0;
  }

  /** The next legal move of that turn, from 0, if it has one left. */
  next(state: State, turn: number): Move | undefined {
    if (turn !== this.turn) this.rewind();
    this.turn = turn;
    if (turn >= this.turns.length) return undefined;
    const move = this.context.game.shortcuts?.isLegal && state.parseMove ? this.nextKnown(state) : this.nextRead(state);
    if (move !== undefined)
      this.context.explain?.(`Script: turn ${turn + 1} is ${piecesOf(this.turns[turn]).join(" ")}.`);
    return move;
  }

  private nextRead(state: State): Move | undefined {
    const words = piecesOf(this.turns[this.turn]);
    for (; this.done < words.length; this.done++) {
      const found = firstMoveIn(words, this.done, (text) => legalMoveOf(state, text));
      if (!found) continue;
      this.done = found.end;
      return found.move;
    }
    return undefined;
  }

  /** To read a move takes longer than a game, so each is read once. */
  private nextKnown(state: State): Move | undefined {
    const { turns, context } = this;
    let known = knownMoves.get(turns);
    if (!known || known.rules !== context.rules) {
      known = { rules: context.rules, moves: turns.map((turn) => parsed(turn, state)) };
      knownMoves.set(turns, known);
    }
    const moves = known.moves[this.turn];
    while (typeof moves !== "string" && this.done < moves.length) {
      const move = moves[this.done++];
      if (isLegal(context.game, state, move)) return move;
    }
    return undefined;
  }
}
