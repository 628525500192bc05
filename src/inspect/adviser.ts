import { matchSpecOf } from "../config/match-specs.js";
import type { Plan } from "../config/plan.js";
import type { Settings } from "../config/settings.js";
import type { Explain } from "../contract/agent.js";
import { RunError } from "../contract/errors.js";
import { usualLoadout } from "../contract/game.js";
import { formatMove } from "../contract/notation.js";
import { type Rng, Stream } from "../contract/rng.js";
import type { Move, Seat, State } from "../contract/state.js";
import { casualConditions, EndlessGame, GameRun } from "../match/game-run.js";
import { opened } from "../match/opened.js";
import { type SteppedMatch, diceOf } from "../match/referee.js";
import { seatingOf } from "../match/seating.js";
import type { AgentSpec } from "../match/spec.js";
import type { Start } from "../match/start.js";
import { steppedMatchOf } from "../runner/prepare.js";
import { describeThrown } from "../runner/thrown.js";
import { quoted } from "../util/text.js";

const VIEW_STREAM = 254;

interface SitOptions {
  readonly start?: State;
  readonly explain?: Explain;
  readonly chance?: Rng;
  /** How `start` came about. */
  readonly history?: Start;
}

/** One agent, asked about positions on this thread rather than playing a study. */
export class Adviser {
  private constructor(readonly match: SteppedMatch) {}

  static async of(plan: Plan, settings: Settings, name: string, spec: AgentSpec): Promise<Adviser> {
    // The other seat has the loadout of whom the agent meets in the config, as a person who takes that seat would.
    const other = plan.matchups.find((names) => names.includes(name))?.find((each) => each !== name);
    const alone = usualLoadout(plan.game) === undefined ? spec.loadout : undefined;
    const loadout = other === undefined ? alone : settings.agents[other].loadout;
    const agents = { [name]: spec, "": { type: "random", ...(plan.game.loadout && { loadout }) } };
    return new Adviser(await steppedMatchOf(matchSpecOf(plan, { ...settings, agents }, [name, ""]), plan.catalog));
  }

  /** The seed says which of the config's starts it is. */
  get startIndex(): number {
    return Math.abs(this.match.seed) % (this.match.starts?.length ?? 1);
  }

  get dice(): number {
    return diceOf(this.match, 0);
  }

  /** A new game with the agent in that seat, brought to a start of one's own. */
  opened(seat: Seat, start: Start): State {
    const { game, rules, loadouts } = this.match;
    return opened(game, rules, seat === 0 ? loadouts : loadouts.toReversed(), start, this.dice);
  }

  /** A game, from `start` if given, in which a new agent has that seat and nobody has the other. */
  sit(seat: Seat, rng: Rng, { start, explain, chance = rng, history }: SitOptions = {}): GameRun {
    const { game, rules, players, seed, maxMoves, loadouts, starts } = this.match;
    const view = new Stream(seed, 0, VIEW_STREAM);
    const given = { maxMoves, seats: [rng, rng], views: [view, view], chance, observer: explain && { explain } };
    const playing = seat === 0 ? [players[0]] : [undefined, players[0]];
    const seated = seat === 0 ? loadouts : loadouts.toReversed();
    const deal = { salt: 0, loadouts: seated, start: start ? history : starts?.[this.startIndex] };
    try {
      const state = start ?? this.match.open(seatingOf(2, seat, seat ^ 1), this.startIndex, this.dice);
      return new GameRun(casualConditions(game, rules, given), playing, state, deal);
    } catch (error) {
      throw this.blamed(error);
    }
  }

  /** The move that the agent, or chance, makes next in a game from `sit`. */
  async nextMove(run: GameRun): Promise<Move> {
    try {
      return await run.nextMove();
    } catch (error) {
      throw this.blamed(error, run.state.toMove === "chance");
    }
  }

  /** The moves of one whole turn from `start`, which stays as it is. */
  async turn(start: State, history: Start, rng: Rng, explain?: Explain): Promise<string[]> {
    const run = this.sit(start.toMove as Seat, rng, { start: start.clone(), history, explain });
    const { state } = run;
    const moves: string[] = [];
    do {
      const move = await this.nextMove(run);
      moves.push(formatMove(state, move));
      explain?.(`→ ${moves[moves.length - 1]}`);
      run.play(move);
    } while (!state.outcome && state.turns === start.turns && state.toMove === start.toMove);
    await run.abandon();
    return moves;
  }

  private blamed(error: unknown, isChance = false): RunError {
    const { game, players } = this.match;
    const isGame = isChance || error instanceof EndlessGame;
    const who = isGame ? `the game ${quoted(game.name)}` : `the agent ${quoted(players[0].name)}`;
    return new RunError(`${who} ${describeThrown(error)}`);
  }
}
