import { gridsIn, readSheetBytes } from "../../config/read/cells.js";
import type { Explain } from "../../contract/agent.js";
import { InputError } from "../../contract/errors.js";
import { wordsOf, firstMoveIn, legalMoveOf, readMove, formatMove } from "../../contract/notation.js";
import type { TypedPosition } from "../../contract/positions.js";
import type { Rng } from "../../contract/rng.js";
import type { Seat } from "../../contract/state.js";
import { newGame } from "../../games/lanes/new-game.js";
import { writtenTurnOf } from "../../games/lanes/portable/turn.js";
import type { LanesLoadout } from "../../games/lanes/rules/loadout.js";
import type { LanesMove } from "../../games/lanes/rules/move.js";
import { positions } from "../../games/lanes/text/positions.js";
import { FACTS_ONLY } from "../../match/agent-kind.js";
import { listOf, folded, quoted } from "../../util/text.js";
import { flawless } from "./decisions.js";
import { everyDraw } from "./every-draw.js";
import type { Exported } from "./export.js";

/** A turn that the agent could not have played. */
export interface Departure {
  /** Of the file, from 1. */
  readonly row: number;
  readonly position: string;
  readonly answer: string;
  /** The first move that is wrong, from 1. */
  readonly step: number;
  readonly why: string;
}

/** One way that the agent's luck can go: how many moves agree, and what it plays next, and why. */
type Way = { agreed: number; instead?: string; notes: string[] };

const SHOWN_MOVES = 8;

/** The first move of a turn that breaks the rules, and those before it as the game writes them. */
function readTurn(
  { rules, agents }: Exported,
  typed: TypedPosition,
  answer: string,
): { moves: string[]; why?: string } {
  const loadout = agents[0][1].loadout as LanesLoadout | undefined;
  const state = newGame(rules, { loadouts: [loadout, loadout] });
  positions.setUp(state, typed);
  positions.handTo(state, typed.seat);
  const words = wordsOf(answer).map((word) => word.replace(/,$/, ""));
  const moves: string[] = [];
  const { turns } = state;
  for (let at = 0; at < words.length;) {
    if (state.turns !== turns) return { moves, why: `the turn is over before ${words[at]}` };
    const found = firstMoveIn(words, at, (text) => legalMoveOf(state, text));
    if (!found)
      return { moves, why: `${words[at]} is not legal: ${(readMove(state, words[at]) as { why: string }).why}` };
    moves.push(formatMove(state, found.move));
    state.play(found.move as LanesMove);
    at = found.end;
  }
  return { moves, why: state.turns === turns ? "the turn doesn't end with a new unit" : undefined };
}

/** Tries every way that the agent's luck can go, each only as far as it agrees with the moves. */
function partingOf(
  { rules, agents }: Exported,
  typed: TypedPosition,
  moves: readonly string[],
): Pick<Departure, "step" | "why"> | undefined {
  const follow = (rng: Rng, explain?: Explain, notes: string[] = []): Way => {
    let agreed = 0;
    for (const move of writtenTurnOf(flawless(agents[0][1]), rules, typed, rng, explain)) {
      if (move !== moves[agreed]) return { agreed, instead: move, notes };
      agreed++;
      notes.length = 0;
    }
    return { agreed, notes };
  };
  if (everyDraw((rng) => follow(rng)).some(({ instead }) => instead === undefined)) return undefined;
  const ways = everyDraw((rng) => {
    const notes: string[] = [];
    const listen: Explain = (line, facts) => {
      // The row has the scan already.
      if (facts?.scan === undefined) notes.push(line);
    };
    return follow(rng, Object.assign(listen, { [FACTS_ONLY]: true }), notes);
  });
  const agreed = ways.reduce((most, way) => Math.max(most, way.agreed), 0);
  const furthest = ways.filter((way) => way.agreed === agreed);
  const options = [...new Set(furthest.map(({ instead }) => instead))].sort() as string[];
  const shown =
    options.length > SHOWN_MOVES
      ? [...options.slice(0, SHOWN_MOVES), `${options.length - SHOWN_MOVES} others`]
      : options;
  const plays = `it plays ${listOf(shown, "or")}${moves[agreed] ? `, and not ${moves[agreed]}` : ""}.`;
  return { step: agreed + 1, why: [plays, ...furthest[0].notes].join(" ") };
}

/** Reads decisions.csv back, with another engine's turns in it. An agent with noise or mistakes may play any legal turn. */
export async function checkPort(
  exported: Exported,
  file: string,
): Promise<{ answered: number; open: number; isLenient: boolean; departures: Departure[] }> {
  const needed = ["round", "seat", "position", "answer"];
  const columnsIn = (header: readonly unknown[] = []): number[] =>
    needed.map((name) => header.findIndex((cell) => folded(String(cell ?? "")) === name));
  const grid = (await gridsIn(file, await readSheetBytes(file))).find(({ rows }) => !columnsIn(rows[0]).includes(-1));
  if (!grid)
    throw new InputError(`${file}: expected the columns ${listOf(needed)} in its first row, as decisions.csv has them`);
  const { mistakeRate, noise } = exported.agents[0][1];
  const result = { answered: 0, open: 0, isLenient: Boolean(mistakeRate || noise), departures: [] as Departure[] };
  for (const [i, cells] of grid.rows.entries()) {
    const [round, seat, position, answer] = columnsIn(grid.rows[0]).map((column) => String(cells[column] ?? "").trim());
    if (i === 0 || round + answer === "") continue;
    result[answer === "" ? "open" : "answered"]++;
    if (answer === "") continue;
    if (!/^\d+ [12]$/.test(`${Number(round || NaN)} ${Number(seat)}`))
      throw new InputError(
        `${file}, row ${i + 1}: expected a round and a seat, found ${quoted(round)} and ${quoted(seat)}`,
      );
    const typed = { round: Number(round), seat: (Number(seat) - 1) as Seat, position };
    try {
      const { moves, why } = readTurn(exported, typed, answer);
      const parting = result.isLenient ? undefined : partingOf(exported, typed, moves);
      const first =
        why !== undefined && (parting?.step ?? Infinity) > moves.length
          ? { step: moves.length + 1, why: `${why}.` }
          : parting;
      if (first) result.departures.push({ row: i + 1, position, answer, ...first });
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${file}, row ${i + 1}: ${error.message}`) : error;
    }
  }
  if (result.answered === 0)
    throw new InputError(`${file}: its column answer is empty; fill in your engine's turn for each position`);
  return result;
}
