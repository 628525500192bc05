import type { Game } from "../contract/game.js";
import { Stream } from "../contract/rng.js";
import type { Seat, State } from "../contract/state.js";
import { type Conditions, GameRun, type Observer } from "./game-run.js";
import { BEAT_MOVES, type Heartbeat } from "./heartbeat.js";
import type { Player } from "./player.js";
import { type Setting, type Start, startIndexOf } from "./start.js";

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
  readonly starts?: readonly Start[];
  /** The agent's and the opponent's, as the game takes them. */
  readonly loadouts: readonly unknown[];
  /** A new game, with the agent in that seat, at that one of the starts. */
  open(agentSeat: Seat, startIndex: number): State;
}

/** What the record of one of its games needs beside the rules and the moves. */
export function settingOf({ players, starts }: Match, agentSeat: Seat, startIndex: number): Setting {
  const written = [0, 1].map((seat) => players[seat ^ agentSeat].writtenLoadout);
  return {
    loadouts: written.some((each) => each !== undefined) ? written.map((each) => each ?? null) : undefined,
    start: starts?.[startIndex],
  };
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
    const start = startIndexOf(match, index);
    return new GameRun(
      conditions,
      match.players[firstSide],
      match.players[firstSide ^ 1],
      match.open(firstSide, start),
      start,
    );
  }
}
