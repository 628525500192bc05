import type { Game } from "../../contract/game.js";
import { formatMove } from "../../contract/notation.js";
import type { Move, Seat, State } from "../../contract/state.js";
import type { Cell, Row } from "../../contract/table.js";
import { isLanes } from "../../games/lanes/game.js";
import { LanesState } from "../../games/lanes/state.js";
import { LANES_COLUMNS, lanesCells, procedureOf } from "../../games/lanes/tools/timeline.js";
import type { Match } from "../../match/referee.js";
import { NO_SEAT, type Seating } from "../../match/seating.js";
import { csvEncoder } from "../../output/csv.js";
import { gameNumber, type Pairs } from "../pairs.js";
import { figureNames, Scorecard } from "../tally/scorecard.js";
import type { Collected, Collector } from "./collector.js";
import { type RowFormat, labelColumns } from "./games-csv.js";

export const TIMELINE = "timeline.csv";
/** What it adds to games.csv. */
export const LEAD_COLUMNS = ["decided_in_round", "largest_deficit", "lead_changes"];

/** Later rounds are in timeline.csv, but not in leads.csv. */
const MOST_ROUNDS = 500;

/** For each round, `Tally.leads` has these sums. The last three are over pairs, for an interval that takes the pair as its unit. */
export const LEAD = { games: 0, margin: 1, led: 2, won: 3, ledSquares: 4, wonSquares: 5, products: 6 } as const;

export function timelineColumns(game: Pick<Game, "name" | "metrics">, sweptPaths: readonly string[]): string[] {
  const metrics = figureNames(game.metrics).slice(1);
  const lanes = isLanes(game) ? LANES_COLUMNS : [];
  return [...labelColumns(sweptPaths), "round", "moves", "opponent_moves", ...metrics, ...lanes];
}

/** From the winner's lead after each round. A draw has only its changes of lead. */
function leadCells(leads: readonly number[], firstRound: number, sign: number): Row {
  const signs = leads.map(Math.sign).filter(Boolean);
  const lastBehind = leads.findLastIndex((lead) => sign * lead <= 0);
  const isDecided = sign !== 0 && leads.length > 0;
  return {
    decided_in_round: isDecided ? firstRound + Math.min(lastBehind + 1, leads.length - 1) : null,
    largest_deficit: isDecided ? leads.reduce((most, lead) => Math.max(most, -sign * lead), 0) / 1000 : null,
    lead_changes: leads.length === 0 ? null : signs.filter((each, i) => i > 0 && each !== signs[i - 1]).length,
  };
}

/** What one contestant did in a round, and its metrics after it, in thousandths. */
interface Step {
  readonly moves: string;
  readonly metrics: readonly number[];
}

/** Alone, one contestant's game may be over before the other's. */
const stepAt = (steps: readonly Step[], i: number): Step => steps[i] ?? { ...steps[steps.length - 1], moves: "" };

/** A row for each game and round, and how often the contestant that leads after a round goes on to beat the other. */
export class Timeline implements Collector {
  private readonly rows: Cell[][] = [];
  private readonly sums: number[][] = [];
  /** Of the game under way. Lists of two are the agent's and the opponent's. */
  private state!: State;
  private seats: readonly Seat[] = [];
  private firstRound = 0;
  private round = 0;
  private moves: string[][] = [[], []];
  private procedures = ["", ""];
  private turns = 0;
  private steps: Step[][] = [[], []];
  private rounds: { round: number; cells: Cell[] }[] = [];
  /** Of the pair under way, by round: the games with a leader, and those that the leader won. */
  private pair: number[][] = [];

  constructor(
    private readonly format: RowFormat,
    private readonly pairs: Pairs,
    private readonly match: Match,
  ) {}

  begin(state: State, { agent, opponent }: Seating): void {
    if (agent === NO_SEAT) this.closeRound();
    this.state = state;
    this.seats = [agent, opponent];
    this.round = 0;
    this.turns = 0;
  }

  turn(state: State, turns: number): void {
    const { seats, randomOpening, agents } = this.match;
    const round = Math.floor(turns / seats) + 1;
    if (this.round === 0) this.firstRound = round;
    else if (round !== this.round) this.closeRound();
    this.round = round;
    if (state.toMove === "chance" || !(state instanceof LanesState)) return;
    const side = this.seats.indexOf(state.toMove);
    this.procedures[side] = this.turns++ < seats * randomOpening ? "" : procedureOf(state, agents[side]);
  }

  move(state: State, move: Move): void {
    for (let side = 0; side < 2; side++)
      if (this.seats[side] === state.toMove) this.moves[side].push(formatMove(state, move));
  }

  private closeRound(): void {
    const { state, seats, round, steps } = this;
    const { metrics } = this.match.game;
    seats.forEach((seat, side) => {
      if (seat === NO_SEAT) return;
      const values = metrics.length === 0 ? {} : state.metrics(seat);
      const cells = state instanceof LanesState && side === 0 ? lanesCells(state, seat, this.procedures) : [];
      this.rounds[steps[side].length] ??= { round, cells };
      steps[side].push({
        moves: this.moves[side].join(" "),
        metrics: metrics.map((name) => Math.round(values[name] * 1000)),
      });
    });
    this.moves = [[], []];
    this.procedures = ["", ""];
  }

  end(card: Scorecard): void {
    const { pairs, format, firstRound } = this;
    const { metrics, points } = this.match.game;
    const pointsAt = points === undefined ? -1 : metrics.indexOf(points);
    const labels = [gameNumber(pairs, card.index), pairs.variant, ...format.swept, ...pairs.spec.names];
    const leads: number[] = [];
    this.closeRound();
    this.rounds.forEach(({ round, cells }, i) => {
      const [own, theirs] = this.steps.map((steps) => stepAt(steps, i));
      const figures = [...own.metrics, ...theirs.metrics].map((figure) => figure / 1000);
      this.rows.push([...labels, round, own.moves, theirs.moves, ...figures, ...cells]);
      if (pointsAt >= 0) leads.push(own.metrics[pointsAt] - theirs.metrics[pointsAt]);
    });
    this.rounds = [];
    this.steps = [[], []];
    Object.assign(card.extras, leadCells(leads, firstRound, card.result - 1));
    leads.slice(0, MOST_ROUNDS - firstRound + 1).forEach((lead, i) => {
      const at = firstRound - 1 + i;
      while (this.sums.length <= at) this.sums.push(Object.keys(LEAD).map(() => 0));
      this.sums[at][LEAD.games]++;
      this.sums[at][LEAD.margin] += lead;
      const [led, won] = this.pair[at] ?? [0, 0];
      this.pair[at] = [led + Number(lead !== 0), won + Number(lead * (card.result - 1) > 0)];
    });
  }

  endPair(): void {
    this.pair.forEach(([led, won], at) =>
      [led, won, led * led, won * won, led * won].forEach((sum, i) => (this.sums[at][LEAD.led + i] += sum)),
    );
    this.pair = [];
  }

  finish(): Collected {
    const text = this.rows.map(csvEncoder(this.format.dialect)).join("");
    return { files: { [TIMELINE]: new TextEncoder().encode(text) }, tally: { leads: this.sums } };
  }
}
