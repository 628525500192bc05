import type { Agent, AgentContext, Explain } from "./agent.js";
import { hashText, joinHashes, scramble } from "./bits.js";
import type { Game, Ledger } from "./game.js";
import { type Player, watched } from "./player.js";
import { type Pulse, PULSE_MOVES } from "./pulse.js";
import { Stream } from "./rng.js";
import { chanceMove, type Move, randomMove, type Seat, type State } from "./state.js";
import { grouped, quoted } from "./text.js";
import { TurnCounter } from "./turns.js";

/** All that decides the games of one matchup. */
export interface Match {
  readonly game: Game;
  readonly rules: unknown;
  /** The agent, then its opponent. */
  readonly players: readonly [Player, Player];
  readonly seed: number;
  readonly swapSeats: boolean;
  readonly randomOpening: number;
  readonly maxMoves: number;
  readonly createAgent: AgentContext["createAgent"];
}

export interface Observer {
  readonly explain?: Explain;
  /** Called before each move is played. `turns` is the number of whole turns before it. */
  move(state: State, move: Move, turns: number): void;
}

export class EndlessGame extends Error {}

/** The streams of a game: one for each seat, then these. The second game of a pair may have a set of its own. */
const CHANCE = 2;
const OPENING = 3;
const VIEWS = 4;
const SECOND_SET = 8;

/** The games of a matchup are indexed from 0: 0 and 1 are the first pair. */
export function agentSeatOf(index: number, swapSeats: boolean): Seat {
  return (swapSeats ? index % 2 : 0) as Seat;
}

/** Plays the games of one matchup, one at a time. */
export class Referee {
  /** Of the last game. */
  moves = 0;
  /** The agent's, then the opponent's, over all games so far. */
  readonly ledgers: readonly Ledger[];
  private hashHigh = 0;
  private hashLow = 0;
  private readonly streams = Array.from({ length: 6 }, () => new Stream());
  private readonly contexts: AgentContext[][];
  private readonly sharesLuck: boolean;
  /** The streams that this match can need. */
  private readonly purposes: number[];

  constructor(
    readonly match: Match,
    private readonly pulse: Pulse,
    private readonly observer?: Observer,
  ) {
    const { game, rules, players, createAgent } = match;
    const explain = observer?.explain;
    const { bookkeeping } = game;
    this.ledgers = bookkeeping ? players.map(() => bookkeeping.open(rules)) : [];
    this.contexts = players.map((_, side) =>
      ([0, 1] as const).map((seat) => ({ game, rules, seat, explain, createAgent, ledger: this.ledgers[side] })),
    );
    const views = players.every(({ direct }) => direct) ? [] : [VIEWS, VIEWS + 1];
    this.purposes = [0, 1, CHANCE, ...(match.randomOpening > 0 ? [OPENING] : []), ...views];
    // Otherwise the second game of a pair would only repeat the first.
    this.sharesLuck = match.swapSeats && players[0].name !== players[1].name;
  }

  /** Tells the last game's moves from any other's. */
  get hash(): number {
    return joinHashes(scramble(this.hashHigh), scramble(this.hashLow));
  }

  /** Returns the final state. */
  play(index: number): State {
    const { match, pulse, observer, streams, purposes } = this;
    const { game, maxMoves, randomOpening } = match;
    const pair = Math.floor(index / 2);
    const set = index % 2 === 1 && !this.sharesLuck ? SECOND_SET : 0;
    for (let i = 0; i < purposes.length; i++) streams[purposes[i]].reseed(match.seed, pair, set + purposes[i]);

    pulse[PULSE_MOVES] = 0;
    const state = game.start(match.rules);
    const firstSide = agentSeatOf(index, match.swapSeats);
    game.bookkeeping?.attach(state, this.ledgers[firstSide], this.ledgers[firstSide ^ 1]);
    const first = this.seat(firstSide, 0);
    const second = this.seat(firstSide ^ 1, 1);

    let moves = 0;
    let high = 0;
    let low = 0;
    const counter = observer || randomOpening > 0 ? new TurnCounter() : undefined;
    while (!state.outcome) {
      if (moves === maxMoves) throw new EndlessGame(`it is not over after ${grouped(moves)} moves (maxMoves)`);
      const seat = state.toMove;
      const turns = counter === undefined ? 0 : counter.before(state);
      let move: Move;
      if (seat === 0 || seat === 1) {
        if (turns < 2 * randomOpening) move = randomMove(state, streams[OPENING]);
        else move = seat === 0 ? first.choose(state, streams[0]) : second.choose(state, streams[1]);
      } else if (seat === "chance") move = chanceMove(state, streams[CHANCE]);
      else throw new Error(`toMove is ${quoted(seat)}, but must be 0, 1 or "chance"`);

      observer?.move(state, move, turns);
      state.play(move);
      pulse[PULSE_MOVES] = ++moves;
      const word = typeof move === "number" && (move | 0) === move ? move : hashText(String(move), 0);
      high = Math.imul((((high << 13) | (high >>> 19)) + word + 1) | 0, 0x9e3779b1);
      low = Math.imul(((((low << 7) | (low >>> 25)) ^ word) + 1) | 0, 0x85ebca6b);
    }
    this.moves = moves;
    this.hashHigh = high;
    this.hashLow = low;
    return state;
  }

  private seat(side: number, seat: Seat): Agent {
    const player = this.match.players[side];
    const context = this.contexts[side][seat];
    return player.direct ? player.create(context) : watched(player, context, this.streams[VIEWS + seat], this.pulse);
  }
}
