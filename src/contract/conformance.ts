import { isDeepStrictEqual } from "node:util";
import { grouped, quoted } from "../util/text.js";
import { messageOf } from "./errors.js";
import { type Game, hidesInformation, isLegal, startOf } from "./game.js";
import { formatMove, positionText, readMove } from "./notation.js";
import { Stream } from "./rng.js";
import { chanceMove, type Move, movesOf, type Seat, type State } from "./state.js";

/** Every position of a game's start is examined; later, only some, so that a long game stays quick. */
const EXAMINED_MOVES = 150;
const MOVES_TRIED = 12;

class Breach extends Error {}

function demand(condition: boolean, otherwise: string): asserts condition {
  if (!condition) throw new Breach(otherwise);
}

/** All that can be seen of a state through the contract. */
function looksOf(game: Game, state: State): string {
  const metrics = game.metrics.length > 0 && [state.metrics(0), state.metrics(1)];
  const moves = state.outcome ? [] : [state.toMove, state.legalMoves()];
  return JSON.stringify([state.outcome, moves, metrics, positionText(state), state.key?.()]);
}

/** Runs `work` with `Math.random` watched, and says whether it was called. */
export function usesMathRandom(work: () => void): boolean {
  const { random } = Math;
  let called = false;
  Math.random = () => ((called = true), random());
  try {
    work();
  } finally {
    Math.random = random;
  }
  return called;
}

interface ConformanceOptions {
  readonly games: number;
  readonly maxMoves: number;
  /** Told of every move, so that a watchdog can see that there is progress. */
  readonly onMove?: () => void;
  readonly describe?: (error: unknown) => string;
}

/** Plays random games, and returns the ways in which the game breaks the contract of `State`. */
export function breachesOf(game: Game, rules: unknown, options: ConformanceOptions): string[] {
  const breaches: string[] = [];
  const moves: string[] = [];
  const isRandom = usesMathRandom(() => {
    try {
      for (let seed = 0; seed < options.games; seed++) examineGame(game, rules, seed, moves, options);
    } catch (error) {
      const where =
        moves.length === 0
          ? "at the start"
          : moves.length <= 20
            ? `after ${moves.join(" ")}`
            : `after ${grouped(moves.length)} moves`;
      breaches.push(
        `${error instanceof Breach ? error.message : `it threw an error: ${(options.describe ?? messageOf)(error)}`} (${where})`,
      );
    }
  });
  // Whatever else was found may only follow from this.
  return isRandom
    ? ['it calls Math.random, so its games can\'t be repeated; let toMove be "chance" for luck']
    : breaches;
}

function examineGame(
  game: Game,
  rules: unknown,
  seed: number,
  texts: string[],
  { maxMoves, onMove }: ConformanceOptions,
): void {
  const rng = new Stream(seed);
  const state = startOf(game, rules);
  texts.length = 0;
  for (const method of ["legalMoves", "play", "clone", ...(game.metrics.length > 0 ? ["metrics"] : [])]) {
    demand(
      typeof (state as unknown as Record<string, unknown> | undefined)?.[method] === "function",
      `a state has no ${method}()`,
    );
  }
  const start = looksOf(game, state);
  const moves: Move[] = [];
  while (!state.outcome) {
    demand(moves.length < maxMoves, `the game doesn't end: a random one is not over within maxMoves`);
    demand([0, 1, "chance"].includes(state.toMove), `toMove is ${quoted(state.toMove)}, but must be 0, 1 or "chance"`);
    if (moves.length < EXAMINED_MOVES || moves.length % 101 === 0) {
      examinePosition(game, rules, state, rng);
      if (game.hasIsLegal) examineIsLegal(game, state, moves.slice(-EXAMINED_MOVES));
    }
    const move = state.toMove === "chance" ? chanceMove(state, rng) : rng.pick(movesOf(state));
    texts.push(formatMove(state, move));
    moves.push(move);
    state.play(move);
    onMove?.();
  }
  demand(
    [0, 1, null].includes(state.outcome.winner),
    `outcome.winner is ${quoted(state.outcome.winner)}, but must be 0, 1 or null`,
  );
  for (const metric of game.metrics) {
    demand(
      Number.isFinite(state.metrics(0)[metric]) && Number.isFinite(state.metrics(1)[metric]),
      `the metric ${quoted(metric)} is no finite number`,
    );
  }
  const end = looksOf(game, state);
  const again = startOf(game, rules);
  demand(
    looksOf(game, again) === start,
    "a new game doesn't start like the last: start() shares something between games",
  );
  for (const move of moves) again.play(move);
  demand(looksOf(game, again) === end, "the same moves gave another result the second time");
}

function examinePosition(game: Game, rules: unknown, state: State, rng: Stream): void {
  const before = looksOf(game, state);
  const legal = [...movesOf(state)];
  demand(
    legal.every((move) => typeof move === "string" || Number.isFinite(move)),
    "moves must be numbers or strings",
  );
  demand(new Set(legal).size === legal.length, "legalMoves() has a move twice");
  demand(
    new Set(legal.map((move) => formatMove(state, move))).size === legal.length,
    "two legal moves have the same text",
  );
  demand(looksOf(game, state.clone()) === before, "clone() gives a state that differs from the original");
  if (state.randomMove && state.toMove !== "chance")
    demand(legal.includes(state.randomMove(rng)), "randomMove() gave an illegal move");

  const tried = legal.length <= MOVES_TRIED ? legal : Array.from({ length: MOVES_TRIED }, () => rng.pick(legal));
  for (const move of tried) {
    const text = formatMove(state, move);
    demand(
      isDeepStrictEqual(readMove(state, text), { move }),
      `parseMove() doesn't turn ${quoted(text)} back into its move`,
    );
    const copy = state.clone();
    copy.play(move);
    demand(
      looksOf(game, state) === before,
      `clone() shares state with the original: playing ${text} on the clone changed both`,
    );
    for (const feature of state.features?.(move) ?? []) {
      demand(
        game.features?.(rules).includes(feature) ?? false,
        `${text} has the feature ${quoted(feature)}, which the game doesn't list`,
      );
    }
  }
  if (state.evaluate) {
    const [first, second] = ([0, 1] as const).map((seat) => state.evaluate?.(seat, game.weights ?? {}) ?? NaN);
    demand(Number.isFinite(first) && Number.isFinite(second), "evaluate() gave no finite number");
  }
  if (state.view && state.toMove !== "chance")
    examineView(game, state as Required<State>, state.toMove, hidesInformation(game, rules));
}

/** The game's earlier moves are the likeliest to be let through wrongly. */
function examineIsLegal(game: Game, state: State, earlier: readonly Move[]): void {
  demand(typeof state.isLegal === "function", "the game sets hasIsLegal, but a state has no isLegal()");
  const legal = new Set(state.legalMoves());
  for (const move of [...legal, ...earlier, -1, "no move"]) {
    if (isLegal(game, state, move) !== legal.has(move))
      throw new Breach(`isLegal() and legalMoves() disagree on ${quoted(move)}`);
  }
}

function examineView(game: Game, state: Required<State>, seat: Seat, hides: boolean): void {
  const before = looksOf(game, state);
  const view = state.view(seat, new Stream(1)) as Required<State>;
  demand(view.toMove === seat, "in its own view, the seat to move is not to move");
  demand(
    isDeepStrictEqual(view.legalMoves(), state.legalMoves()),
    "a seat's view has other legal moves than the real game",
  );
  if (hides) {
    demand(typeof state.infoKey === "function", "a game with view() needs infoKey(seat) too");
    demand(
      view.infoKey(seat) === state.infoKey(seat),
      "infoKey() tells a view from the real game, so it depends on hidden facts",
    );
    // A view differs from the real game only in what is hidden, so a view of it must be the same as one of the real game.
    const [direct, second] = [state, view].map((seen) => looksOf(game, seen.view(seat, new Stream(2))));
    demand(
      direct === second,
      "view() gives away hidden facts: it differs between positions that the seat can't tell apart",
    );
  }
  view.play(view.legalMoves()[0]);
  demand(looksOf(game, state) === before, "view() shares state with the real game");
}
