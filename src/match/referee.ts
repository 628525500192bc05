import type { Game } from "../contract/game.js";
import { Stream } from "../contract/rng.js";
import type { Seat } from "../contract/state.js";
import { type Conditions, GameRun, type Observer } from "./game-run.js";
import { BEAT_MOVES, type Heartbeat } from "./heartbeat.js";
import type { Player } from "./player.js";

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
  readonly mayLackChoices: boolean;
}

/** The streams of a game: one for each seat, then these. The second game of a pair may have a set of its own. */
const CHANCE = 2;
const OPENING = 3;
const VIEWS = 4;
const SECOND_SET = 8;

/** The games of a matchup are indexed from 0: 0 and 1 are the first pair. */
export function agentSeatOf(index: number, swapSeats: boolean): Seat {
  return (swapSeats ? index % 2 : 0) as Seat;
}

/** Deals the seats and the luck of one matchup's games, which are played one at a time. */
export class Referee {
  private readonly streams = Array.from({ length: 6 }, () => new Stream());
  private readonly conditions: Conditions;
  private readonly sharesLuck: boolean;
  /** The streams that this match can need. */
  private readonly purposes: number[];

  constructor(
    private readonly match: Match,
    heartbeat: Heartbeat,
    observer?: Observer,
  ) {
    const { game, rules, players, randomOpening, maxMoves, mayLackChoices } = match;
    const { streams } = this;
    const luck = {
      seats: streams.slice(0, 2),
      views: streams.slice(VIEWS),
      chance: streams[CHANCE],
      opening: streams[OPENING],
    };
    this.conditions = { game, rules, randomOpening, maxMoves, mayLackChoices, luck, heartbeat, observer };
    const views = players.every(({ direct }) => direct) ? [] : [VIEWS, VIEWS + 1];
    this.purposes = [0, 1, CHANCE, ...(randomOpening > 0 ? [OPENING] : []), ...views];
    // Otherwise the second game of a pair would only repeat the first.
    this.sharesLuck = match.swapSeats && players[0].name !== players[1].name;
  }

  begin(index: number): GameRun {
    const { match, conditions, streams, purposes } = this;
    const pair = Math.floor(index / 2);
    const set = index % 2 === 1 && !this.sharesLuck ? SECOND_SET : 0;
    for (let i = 0; i < purposes.length; i++) streams[purposes[i]].reseed(match.seed, pair, set + purposes[i]);
    conditions.heartbeat[BEAT_MOVES] = 0;
    const firstSide = agentSeatOf(index, match.swapSeats);
    return new GameRun(conditions, match.players[firstSide], match.players[firstSide ^ 1]);
  }
}
