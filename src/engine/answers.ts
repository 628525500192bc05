import type { Answer } from "../output/answer.js";
import { fixed, plainNumber } from "../output/numbers.js";
import { columnInWords, inPercent, roughly, seated, under } from "../output/words.js";
import { isRate } from "../runner/tally/figures.js";
import { scoreAt } from "../stats/elo.js";
import { grouped } from "../util/text.js";
import type { Doubt } from "./evidence.js";

/** Says that there is no verdict on something, and what would give one. */
export function noVerdict(variant: string, subject: string, { reason, evidence, cure, final }: Doubt): Answer {
  return { headline: under(variant, `No verdict on ${subject}: ${reason}.`), advice: cure, evidence, sure: final };
}

/** The advice of a finding that isn't sure. `how` says where the number of games is set. */
export const playMore = (games: number, how = "--games"): string =>
  `About ${roughly(games)} games should settle it; set that with ${how}.`;

export const doubtInWords = ({ reason, evidence, cure }: Doubt): string => `${reason}. ${evidence} ${cure}`;

/** The first few, and how many more there are. */
export function firstFew(lines: readonly string[], most: number, what: string): string[] {
  return lines.length <= most
    ? [...lines]
    : [...lines.slice(0, most), `… and ${grouped(lines.length - most)} more ${what}.`];
}

const MOST_ANSWERS = 40;

/** Given the most important first, it leaves the last ones to a table, and says so. */
export function capped(answers: Iterable<Answer>, table: string): Answer[] {
  const first: Answer[] = [];
  let count = 0;
  for (const answer of answers) if (++count <= MOST_ANSWERS) first.push(answer);
  if (count <= MOST_ANSWERS) return first;
  const headline = `${grouped(count - MOST_ANSWERS)} more findings are left out here.`;
  return [...first, { headline, advice: `${table}.csv has them all.`, evidence: "", sure: true }];
}

/** The matchup of a figure. */
export interface Sides {
  readonly agent: string;
  readonly opponent: string;
  readonly swapSeats: boolean;
}

/** A value of one of summary.csv's columns, for a headline: rates and Elo in percent. */
export function valueOfColumn(column: string, value: number, decimals: number): string {
  if (column === "elo") return inPercent(scoreAt(value), 1);
  return isRate(column)
    ? inPercent(value, Math.max(0, decimals - 2)).replace(/(\.\d*[1-9])0+%|\.0+%/, "$1%")
    : plainNumber(Number(fixed(value, decimals)));
}

/** "documented wins 52% of games against greedy" */
export function figureInWords(column: string, shown: string, { agent, opponent, swapSeats }: Sides): string {
  const who = seated(agent, swapSeats);
  const whom = agent === opponent ? "itself" : opponent;
  switch (column) {
    case "score":
    case "elo":
      return `${who} scores ${shown} against ${whom}`;
    case "win_rate":
      return `${who} wins ${shown} of games against ${whom}`;
    case "draw_rate":
      return `${who} draws ${shown} of games against ${whom}`;
    case "score_as_first":
    case "score_as_second":
      return `${agent} in seat ${column === "score_as_first" ? 1 : 2} scores ${shown} against ${whom}`;
    case "first_seat_score":
      return `seat 1 scores ${shown} when ${who} plays ${whom}`;
    case "margin_mean":
      return `${who} has an average lead of ${shown} against ${whom}`;
    case "moves_mean":
      return `games of ${who} against ${whom} take ${shown} moves`;
  }
  const [subject, object] = column.startsWith("opponent_") ? [opponent, who] : [who, whom];
  return `${subject} averages ${shown} ${columnInWords(column.replace(/^opponent_/, ""))} against ${object}`;
}
