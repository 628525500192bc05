import type { Agent, Explain } from "../contract/agent.js";
import { type Game, startOf } from "../contract/game.js";
import { type Rng, Stream } from "../contract/rng.js";
import { chanceMove, type Move, randomMove, type Seat, type State } from "../contract/state.js";
import { hashText, joinHashes, scramble } from "../util/bits.js";
import { grouped, quoted } from "../util/text.js";
import { BEAT_MOVES, type Heartbeat, IDLE_HEARTBEAT } from "./heartbeat.js";
import { checked, type Player } from "./player.js";
import { TurnCounter } from "./turns.js";

/** The streams of one game. */
export interface Luck {
  /** For the agents' choices, and for drawing their views, by seat. */
  readonly seats: readonly Rng[];
  readonly views: readonly Rng[];
  readonly chance: Rng;
  readonly opening: Rng;
}

/** Follows a game without a say in it. Each call comes before its move is played. */
export interface Observer {
  readonly explain?: Explain;
  /** A turn begins, after this many whole ones. Two turns are a round. */
  turn?(state: State, turns: number): void;
  move?(state: State, move: Move, turns: number): void;
}

/** What a game is played under. */
export interface Conditions {
  readonly game: Game;
  readonly rules: unknown;
  readonly randomOpening: number;
  readonly maxMoves: number;
  /** Whether a seat might never get a choice, which then takes some time to find out. */
  readonly mayLackChoices?: boolean;
  readonly luck: Luck;
  readonly heartbeat: Heartbeat;
  readonly observer?: Observer;
}

/** For a game outside any study, with one stream for all that needs luck unless `given` says otherwise. */
export function casualConditions(
  game: Game,
  rules: unknown,
  given: Partial<Omit<Conditions, "luck">> & Partial<Luck>,
): Conditions {
  const rng = new Stream();
  const { seats = [rng, rng], views = [rng, rng], chance = rng, opening = rng, ...rest } = given;
  const luck = { seats, views, chance, opening };
  return { game, rules, randomOpening: 0, maxMoves: Infinity, luck, heartbeat: IDLE_HEARTBEAT, ...rest };
}

export class EndlessGame extends Error {}

const NOBODY: Agent = {
  choose() {
    throw new Error("no agent has this seat");
  },
};

/** One game, a step at a time. A seat without a player takes its moves from whoever calls `play`. */
export class GameRun {
  moves = 0;
  /** A bit for each seat whose agent has yet to get a choice between moves. */
  choiceless: number;
  private hashHigh = 0;
  private hashLow = 0;
  private observedTurn = -1;
  /** Only where somebody needs to know. */
  private readonly turns: TurnCounter | undefined;
  private readonly openingEnd: number;
  private readonly heartbeat: Heartbeat;
  private readonly first: Agent;
  private readonly second: Agent;
  private readonly firstLuck: Rng;
  private readonly secondLuck: Rng;

  constructor(
    private readonly conditions: Conditions,
    first?: Player,
    second?: Player,
    readonly state = startOf(conditions.game, conditions.rules),
    /** Which of several starts it is, so that the same moves from two of them count as two games. */
    startIndex = 0,
  ) {
    const needsTurns =
      conditions.observer ||
      conditions.randomOpening > 0 ||
      ((first?.countsTurns || second?.countsTurns) && state.turns === undefined);
    this.turns = needsTurns ? new TurnCounter() : undefined;
    this.openingEnd = conditions.randomOpening === 0 ? 0 : (state.turns ?? 0) + 2 * conditions.randomOpening;
    this.hashHigh = startIndex;
    this.choiceless = conditions.mayLackChoices ? 3 : 0;
    this.heartbeat = conditions.heartbeat;
    this.firstLuck = conditions.luck.seats[0];
    this.secondLuck = conditions.luck.seats[1];
    this.first = first ? this.seat(first, 0) : NOBODY;
    this.second = second ? this.seat(second, 1) : NOBODY;
  }

  /** Tells this game's moves from any other's. */
  get hash(): number {
    return joinHashes(scramble(this.hashHigh), scramble(this.hashLow));
  }

  /** The move of chance, of the random opening, or of the agent whose turn it is. It isn't played yet. */
  nextMove(): Move {
    const { state, turns, conditions } = this;
    if (this.moves === conditions.maxMoves)
      throw new EndlessGame(`it is not over after ${grouped(this.moves)} moves (maxMoves)`);
    const seat = state.toMove;
    if (seat === 0 || seat === 1) {
      if (turns !== undefined && turns.before(state) < this.openingEnd)
        return randomMove(state, conditions.luck.opening);
      if (this.choiceless !== 0) this.noteChoice(seat);
      return seat === 0 ? this.first.choose(state, this.firstLuck) : this.second.choose(state, this.secondLuck);
    }
    if (seat === "chance") return chanceMove(state, conditions.luck.chance);
    throw new Error(`toMove is ${quoted(seat)}, but must be 0, 1 or "chance"`);
  }

  /** Takes a legal move. */
  play(move: Move): void {
    const { state, hashHigh: high, hashLow: low } = this;
    if (this.turns !== undefined) this.show(move, this.turns.before(state));
    state.play(move);
    this.heartbeat[BEAT_MOVES] = ++this.moves;
    const word = typeof move === "number" && (move | 0) === move ? move : hashText(String(move), 0);
    this.hashHigh = Math.imul((((high << 13) | (high >>> 19)) + word + 1) | 0, 0x9e3779b1);
    this.hashLow = Math.imul(((((low << 7) | (low >>> 25)) ^ word) + 1) | 0, 0x85ebca6b);
  }

  playOut(): void {
    const { state } = this;
    while (!state.outcome) this.play(this.nextMove());
  }

  private noteChoice(seat: Seat): void {
    if ((this.choiceless >> seat) & 1 && this.state.legalMoves().length > 1) this.choiceless ^= 1 << seat;
  }

  private show(move: Move, turns: number): void {
    const { observer } = this.conditions;
    if (turns !== this.observedTurn) observer?.turn?.(this.state, turns);
    this.observedTurn = turns;
    observer?.move?.(this.state, move, turns);
  }

  private seat(player: Player, seat: Seat): Agent {
    const { game, rules, observer, luck, heartbeat } = this.conditions;
    const plain = { game, rules, seat, explain: observer?.explain };
    const context = player.countsTurns ? { ...plain, turns: () => this.turns?.before(this.state) } : plain;
    return player.direct ? player.create(context) : checked(player, context, luck.views[seat], heartbeat);
  }
}
