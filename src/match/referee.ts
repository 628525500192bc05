import { isPlayedWhole, type SteppedGame, type WholeGame } from "../contract/game.js";
import { Stream } from "../contract/rng.js";
import { allSeats } from "../contract/seats.js";
import { type Seat, type State, drawSeed, ROLLED } from "../contract/state.js";
import { memoised } from "../util/memo.js";
import { type Conditions, GameRun, type Observer } from "./game-run.js";
import { BEAT_MOVES, type Heartbeat } from "./heartbeat.js";
import type { Player } from "./player.js";
import { bySeat, NO_SEAT, type Seating, type Seatings } from "./seating.js";
import type { AgentSpec, MatchSpec } from "./spec.js";
import { type GameSetup, startIndexOf } from "./start.js";

/** All that decides the games of one matchup: its spec, with the game loaded and the rules parsed. */
interface MatchBase extends Omit<MatchSpec, "game" | "names" | "agents" | "others"> {
  /** These are by player: the agent, its opponent, and any that has the other seats. */
  readonly names: readonly string[];
  readonly agents: readonly AgentSpec[];
  readonly seats: number;
  readonly seatings: Seatings;
  /** Whether the game takes a seed. */
  readonly rollsDice: boolean;
}

export interface SteppedMatch extends MatchBase {
  readonly game: SteppedGame;
  readonly players: readonly Player[];
  readonly mayLackChoices: boolean;
  /** By player, as the game takes them. */
  readonly loadouts: readonly unknown[];
  /** A new game, at that one of the starts. */
  open(seating: Seating, startIndex: number, seed: number): State;
}

export interface WholeMatch extends MatchBase {
  readonly game: WholeGame;
}

export type Match = SteppedMatch | WholeMatch;

export const isStepped = (match: Match): match is SteppedMatch => !isPlayedWhole(match.game);

/** What the record of one of its games needs beside the rules and the moves. */
export function setupOf(
  { agents, starts, rollsDice }: Match,
  seating: Seating,
  startIndex: number,
  seed: number,
): GameSetup {
  const written = bySeat(seating, agents).map(({ loadout }) => loadout);
  return {
    loadouts: written.some((each) => each !== undefined) ? written.map((each) => each ?? null) : undefined,
    start: starts?.[startIndex],
    seed: rollsDice ? seed : undefined,
  };
}

/** The purposes of a game's streams. The second game of a pair may have a set of its own. */
const CHANCE = 2;
const OPENING = 3;
const DICE = 6;
const SECOND_SET = 8;

/** The first two seats have their streams among those, and each further seat has two sets to itself. */
const choicesOf = (seat: Seat): number => (seat < 2 ? seat : 2 * SECOND_SET * (seat - 1));
const viewsOf = (seat: Seat): number => choicesOf(seat) + 4;

/** The second game of a pair has the first one's luck, unless it would then only repeat that game. */
const streamSetOf = ({ swapSeats, names, seats }: Match, index: number): number =>
  index % 2 === 0 || (swapSeats && seats > 1 && names[0] !== names[1]) ? 0 : SECOND_SET;

/** With one seat and `deals`, the opponent has the sets that a third seat would. */
const shiftOf = ({ deals }: Match, seating?: Seating): number =>
  deals && seating?.agent === NO_SEAT ? choicesOf(2) : 0;

/** What a game that rolls its own dice is started with. */
export function diceOf(match: Match, index: number, seating?: Seating): number {
  if (!match.rollsDice) return 0;
  return drawSeed(
    new Stream(match.seed, Math.floor(index / 2), DICE + streamSetOf(match, index) + shiftOf(match, seating)),
  );
}

/** The driver of a stepped game. It deals the seats and the luck of one matchup's games, one at a time. */
export class Referee {
  private readonly conditions: Conditions;
  /** Those that this match can need, each with its purpose. */
  private readonly streams: { readonly purpose: number; readonly stream: Stream }[] = [];
  private readonly seated = memoised((seating: Seating) => ({
    players: bySeat(seating, this.match.players),
    loadouts: bySeat(seating, this.match.loadouts),
  }));

  constructor(
    private readonly match: SteppedMatch,
    heartbeat: Heartbeat,
    observer?: Observer,
  ) {
    const streamFor = (purpose: number, isNeeded = true): Stream => {
      const stream = new Stream();
      if (isNeeded) this.streams.push({ purpose, stream });
      return stream;
    };
    const needsViews = !match.players.every(({ direct }) => direct);
    const luck = {
      seats: allSeats(match.seats).map((seat) => streamFor(choicesOf(seat))),
      views: allSeats(match.seats).map((seat) => streamFor(viewsOf(seat), needsViews)),
      chance: streamFor(CHANCE),
      opening: streamFor(OPENING, match.randomOpening > 0),
    };
    this.conditions = { ...match, luck, heartbeat, observer };
  }

  /** The matchup's game of that index, with one of its seatings. */
  begin(index: number, seating = this.match.seatings(index)[0]): GameRun {
    const { match, conditions, streams } = this;
    const pair = Math.floor(index / 2);
    const set = streamSetOf(match, index) + shiftOf(match, seating);
    for (let i = 0; i < streams.length; i++) streams[i].stream.reseed(match.seed, pair, set + streams[i].purpose);
    conditions.heartbeat[BEAT_MOVES] = 0;
    const { players, loadouts } = this.seated(seating);
    const start = startIndexOf(match, index);
    const dice = diceOf(match, index, seating);
    const state = match.open(seating, start, dice);
    const salt = ROLLED in state ? start : start ^ dice;
    return new GameRun(conditions, players, state, { salt, loadouts, start: match.starts?.[start] });
  }
}
