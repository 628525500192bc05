import { isPlayedWhole, type SteppedGame, type WholeGame } from "../contract/game.js";
import { Stream } from "../contract/rng.js";
import { type Seat, type State, drawSeed, ROLLED } from "../contract/state.js";
import { type Conditions, GameRun, type Observer } from "./game-run.js";
import { BEAT_MOVES, type Heartbeat } from "./heartbeat.js";
import type { Player } from "./player.js";
import type { MatchSpec } from "./spec.js";
import { type GameSetup, startIndexOf } from "./start.js";

/** All that decides the games of one matchup: its spec, with the game loaded and the rules parsed. */
interface MatchBase extends Omit<MatchSpec, "game"> {
  /** Whether the game takes a seed. */
  readonly rollsDice: boolean;
}

export interface SteppedMatch extends MatchBase {
  readonly game: SteppedGame;
  /** The agent, then its opponent. */
  readonly players: readonly Player[];
  readonly mayLackChoices: boolean;
  /** The agent's and the opponent's, as the game takes them. */
  readonly loadouts: readonly unknown[];
  /** A new game, with the agent in that seat, at that one of the starts. */
  open(agentSeat: Seat, startIndex: number, seed: number): State;
}

export interface WholeMatch extends MatchBase {
  readonly game: WholeGame;
}

export type Match = SteppedMatch | WholeMatch;

export const isStepped = (match: Match): match is SteppedMatch => !isPlayedWhole(match.game);

/** What the record of one of its games needs beside the rules and the moves. */
export function setupOf(
  { agents, starts, rollsDice }: Match,
  agentSeat: Seat,
  startIndex: number,
  seed: number,
): GameSetup {
  const written = [0, 1].map((seat) => agents[seat ^ agentSeat].loadout);
  return {
    loadouts: written.some((each) => each !== undefined) ? written.map((each) => each ?? null) : undefined,
    start: starts?.[startIndex],
    seed: rollsDice ? seed : undefined,
  };
}

/** The streams of a game: one for each seat, then these. The second game of a pair may have a set of its own. */
const CHANCE = 2;
const OPENING = 3;
const VIEWS = 4;
const DICE = 6;
const SECOND_SET = 8;

/** The second game of a pair has the first one's luck, unless it would then only repeat that game. */
const streamSetOf = ({ swapSeats, names }: Match, index: number): number =>
  index % 2 === 0 || (swapSeats && names[0] !== names[1]) ? 0 : SECOND_SET;

/** What a game that rolls its own dice is started with. */
export function diceOf(match: Match, index: number): number {
  if (!match.rollsDice) return 0;
  return drawSeed(new Stream(match.seed, Math.floor(index / 2), DICE + streamSetOf(match, index)));
}

/** The games of a matchup are indexed from 0: 0 and 1 are the first pair. */
export function agentSeatOf(index: number, swapSeats: boolean): Seat {
  return (swapSeats ? index % 2 : 0) as Seat;
}

/** The driver of a stepped game. It deals the seats and the luck of one matchup's games, one at a time. */
export class Referee {
  private readonly streams = Array.from({ length: 6 }, () => new Stream());
  private readonly conditions: Conditions;
  /** By the agent's seat. */
  private readonly loadouts: readonly (readonly unknown[])[];
  /** The streams that this match can need. */
  private readonly purposes: number[];

  constructor(
    private readonly match: SteppedMatch,
    heartbeat: Heartbeat,
    observer?: Observer,
  ) {
    const { players, randomOpening } = match;
    const { streams } = this;
    const luck = {
      seats: streams.slice(0, 2),
      views: streams.slice(VIEWS),
      chance: streams[CHANCE],
      opening: streams[OPENING],
    };
    this.conditions = { ...match, luck, heartbeat, observer };
    const views = players.every(({ direct }) => direct) ? [] : [VIEWS, VIEWS + 1];
    this.purposes = [0, 1, CHANCE, ...(randomOpening > 0 ? [OPENING] : []), ...views];
    this.loadouts = [match.loadouts, match.loadouts.toReversed()];
  }

  begin(index: number): GameRun {
    const { match, conditions, streams, purposes } = this;
    const pair = Math.floor(index / 2);
    const set = streamSetOf(match, index);
    for (let i = 0; i < purposes.length; i++) streams[purposes[i]].reseed(match.seed, pair, set + purposes[i]);
    conditions.heartbeat[BEAT_MOVES] = 0;
    const firstSide = agentSeatOf(index, match.swapSeats);
    const start = startIndexOf(match, index);
    const dice = diceOf(match, index);
    const state = match.open(firstSide, start, dice);
    const salt = ROLLED in state ? start : start ^ dice;
    const deal = { salt, loadouts: this.loadouts[firstSide], start: match.starts?.[start] };
    return new GameRun(conditions, match.players[firstSide], match.players[firstSide ^ 1], state, deal);
  }
}
