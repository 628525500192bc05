import type { Game } from "../../contract/game.js";
import { formatMove } from "../../contract/notation.js";
import { type Move, otherSeat, type Seat, type State } from "../../contract/state.js";
import type { Cell, Row } from "../../contract/table.js";
import { isLanes } from "../../games/lanes/game.js";
import { LanesState } from "../../games/lanes/state.js";
import { LANES_COLUMNS, lanesCells, procedureOf } from "../../games/lanes/tools/timeline.js";
import type { Match } from "../../match/referee.js";
import type { Seating } from "../../match/seating.js";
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

/** A row for each game and round, and how often the leader after a round goes on to win. */
export class Timeline implements Collector {
  private readonly rows: Cell[][] = [];
  private readonly sums: number[][] = [];
  /** Of the game under way. Its leads are the agent's, in thousandths. */
  private state!: State;
  private seat: Seat = 0;
  private firstRound = 0;
  private round = 0;
  private moves: string[][] = [[], []];
  private procedures = ["", ""];
  private turns = 0;
  private rounds: Cell[][] = [];
  private leads: number[] = [];
  /** Of the pair under way, by round: the games with a leader, and those that the leader won. */
  private pair: number[][] = [];

  constructor(
    private readonly format: RowFormat,
    private readonly pairs: Pairs,
    private readonly match: Match,
  ) {}

  begin(state: State, { agent }: Seating): void {
    this.state = state;
    this.seat = agent;
    this.round = 0;
    this.turns = 0;
    this.rounds = [];
    this.leads = [];
  }

  turn(state: State, turns: number): void {
    const round = Math.floor(turns / 2) + 1;
    if (this.round === 0) this.firstRound = round;
    else if (round !== this.round) this.closeRound();
    this.round = round;
    if (state.toMove === "chance") return;
    const side = state.toMove ^ this.seat;
    const isRandom = this.turns++ < 2 * this.match.randomOpening;
    this.procedures[side] = !isRandom && state instanceof LanesState ? procedureOf(state, this.match.agents[side]) : "";
  }

  move(state: State, move: Move): void {
    if (state.toMove !== "chance") this.moves[state.toMove ^ this.seat].push(formatMove(state, move));
  }

  private closeRound(): void {
    const { state, seat, match } = this;
    const { metrics, points } = match.game;
    const [own, theirs] = metrics.length === 0 ? [{}, {}] : [state.metrics(seat), state.metrics(otherSeat(seat))];
    const figures = [own, theirs].flatMap((side) => metrics.map((name) => Math.round(side[name] * 1000) / 1000));
    this.rounds.push([
      this.round,
      ...this.moves.map((moves) => moves.join(" ")),
      ...figures,
      ...(state instanceof LanesState ? lanesCells(state, seat, this.procedures) : []),
    ]);
    if (points !== undefined) this.leads.push(Math.round(own[points] * 1000) - Math.round(theirs[points] * 1000));
    this.moves = [[], []];
    this.procedures = ["", ""];
  }

  end(card: Scorecard): void {
    const { pairs, format, firstRound } = this;
    this.closeRound();
    for (const cells of this.rounds)
      this.rows.push([gameNumber(pairs, card.index), pairs.variant, ...format.swept, ...pairs.spec.names, ...cells]);
    Object.assign(card.extras, leadCells(this.leads, firstRound, card.result - 1));
    this.leads.slice(0, MOST_ROUNDS - firstRound + 1).forEach((lead, i) => {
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
