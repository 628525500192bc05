import { grouped, quoted } from "../../util/text.js";
import { messageOf } from "../errors.js";
import { type Game, hidesInformation, seatsOf, startOf } from "../game.js";
import { formatMove } from "../notation.js";
import { Stream } from "../rng.js";
import { allSeats, stateTrouble } from "../seats.js";
import { chanceMove, type Move, movesOf } from "../state.js";
import { Breach, demand, looksOf } from "./breach.js";
import { KeyAudit } from "./keys.js";
import { examineIsLegal, examinePosition } from "./position.js";
import { hasShortKey, SHORT_KEY } from "./short-key.js";

/** Every position of a game's start is examined; later, only some, so that a long game stays quick. */
const EXAMINED_MOVES = 150;
/** For each game that is asked for, so many moves go into trying out `key()`. */
const KEY_MOVES_A_GAME = 2500;

/** Runs `work` with `Math.random` watched, and says whether it was called. */
export async function usesMathRandom(work: () => unknown): Promise<boolean> {
  const { random } = Math;
  let called = false;
  Math.random = () => {
    called = true;
    return random();
  };
  try {
    await work();
  } finally {
    Math.random = random;
  }
  return called;
}

interface ConformanceOptions {
  readonly games: number;
  readonly maxMoves: number;
  /** It stops after this long, in the middle of a game if need be. */
  readonly seconds?: number;
  /** Told of every move, so that a watchdog can see that there is progress. */
  readonly onMove?: () => void;
  readonly describe?: (error: unknown) => string;
}

/** What was found, and how much was tried. */
export interface Inspection {
  readonly breaches: readonly string[];
  /** Played to their end. */
  readonly games: number;
  readonly positions: number;
  /** Whether a game that was played twice went otherwise. */
  readonly differs?: boolean;
}

/** What the games of one inspection share. */
interface Effort extends ConformanceOptions {
  readonly keys: KeyAudit;
  readonly deadline: number;
  positions: number;
}

/** Plays random games, and finds the ways in which the game breaks the contract of `State`. */
export async function inspectGame(game: Game, rules: unknown, options: ConformanceOptions): Promise<Inspection> {
  const deadline = performance.now() + 1000 * (options.seconds ?? Infinity);
  const effort = { ...options, deadline, positions: 0, keys: new KeyAudit(hidesInformation(game, rules)) };
  let games = 0;
  const breaches: string[] = [];
  const moves: string[] = [];
  let isAuditingKey = false;
  const isRandom = await usesMathRandom(() => {
    try {
      while (games < options.games && examineGame(game, rules, games, moves, effort)) games++;
      // It takes its own time, since slow games have used up theirs by now.
      const end = performance.now() + 250 * (options.seconds ?? Infinity);
      let played = 0;
      const goesOn = (): boolean => {
        options.onMove?.();
        return ++played < KEY_MOVES_A_GAME * options.games && performance.now() < end;
      };
      isAuditingKey = true;
      demand(!hasShortKey(game, rules, goesOn), SHORT_KEY);
    } catch (error) {
      const where =
        moves.length === 0
          ? "at the start"
          : moves.length <= 20
            ? `after ${moves.join(" ")}`
            : `after ${grouped(moves.length)} moves`;
      const what =
        error instanceof Breach ? error.message : `it threw an error: ${(options.describe ?? messageOf)(error)}`;
      breaches.push(isAuditingKey ? what : `${what} (${where})`);
    }
  });
  // Whatever else was found may only follow from this.
  const usesRandom = 'it calls Math.random, so its games can\'t be repeated; let toMove be "chance" for luck';
  return { breaches: isRandom ? [usesRandom] : breaches, games, positions: effort.positions };
}

/** Whether there was time to finish it. */
function examineGame(game: Game, rules: unknown, seed: number, texts: string[], effort: Effort): boolean {
  const { maxMoves, onMove, deadline, seconds = Infinity } = effort;
  const rng = new Stream(seed);
  const state = startOf(game, rules);
  const seats = seatsOf(game, rules);
  const demandSound = (): void => {
    const trouble = stateTrouble(state, seats);
    demand(trouble === undefined, String(trouble));
  };
  texts.length = 0;
  for (const method of ["legalMoves", "play", "clone", ...(game.metrics.length > 0 ? ["metrics"] : [])]) {
    demand(
      typeof (state as unknown as Record<string, unknown> | undefined)?.[method] === "function",
      `a state has no ${method}()`,
    );
  }
  const start = looksOf(game, seats, state);
  const moves: Move[] = [];
  while (!state.outcome) {
    demand(moves.length < maxMoves, `the game doesn't end: a random one is not over within maxMoves`);
    demandSound();
    const left = deadline - performance.now();
    if (left < 0) return false;
    // A slow game is played on unexamined once half the time is gone, so that its end is seen too.
    if ((moves.length < EXAMINED_MOVES && (seed > 0 || left >= 500 * seconds)) || moves.length % 101 === 0) {
      effort.positions++;
      examinePosition(game, rules, state, rng);
      if (game.shortcuts?.isLegal) examineIsLegal(game, state, moves.slice(-EXAMINED_MOVES));
      effort.keys.examine(state);
    }
    const move = state.toMove === "chance" ? chanceMove(state, rng) : rng.pick(movesOf(state));
    demand(
      typeof move === "number" || typeof move === "string",
      `legalMoves() has ${quoted(move)}, but a move must be a number or a string`,
    );
    texts.push(formatMove(state, move));
    moves.push(move);
    state.play(move);
    onMove?.();
  }
  demandSound();
  for (const metric of game.metrics) {
    const faulty = allSeats(seats).find((seat) => !Number.isFinite(state.metrics(seat)[metric]));
    demand(faulty === undefined, `the metric ${quoted(metric)} is no finite number in metrics(${faulty})`);
  }
  const end = looksOf(game, seats, state);
  const again = startOf(game, rules);
  demand(
    looksOf(game, seats, again) === start,
    "a new game doesn't start like the last: start() shares something between games",
  );
  for (const move of moves) again.play(move);
  demand(looksOf(game, seats, again) === end, "the same moves gave another result the second time");
  return true;
}
