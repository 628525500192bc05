import { kebabCase } from "change-case";
import type { Plan } from "../config/plan.js";
import { nextOn } from "../config/notes.js";
import type { Answer, Next } from "../output/answer.js";
import { fixed, plainNumber } from "../output/numbers.js";
import { columnInWords, inPercent, roughly, roundGames, seated, under } from "../output/words.js";
import { isRate } from "../runner/tally/figures.js";
import { scoreAt } from "../stats/elo.js";
import { grouped } from "../util/text.js";
import { type Doubt, gamesFlags } from "./evidence.js";

/** The command that plays a study again, with further flags. */
export type Rerun = (...flags: readonly string[]) => Next;

/** `own` are the flags that the study was given beside those of its config. */
export function rerunOf(plan: Plan, command: string, ...own: readonly string[]): Rerun {
  return (...flags) => nextOn(plan, command, ...own, ...flags);
}

/** Options by name, each with its values, or with whether it is given. */
export type Flags = Readonly<Record<string, string | number | boolean | readonly (string | number)[] | undefined>>;

/** The flags that give these options: `seatBias` is `--seat-bias`. */
export function flagsOf(options: Flags): string[] {
  return Object.entries(options).flatMap(([name, value = false]) => {
    const flag = `--${kebabCase(name)}`;
    if (typeof value === "boolean") return value ? [flag] : [];
    const values = [value].flat().map(String);
    return values.length > 0 ? [flag, ...values] : [];
  });
}

export type Advice = Pick<Answer, "advice" | "next">;

/** For results whose config isn't at hand, such as merged ones. */
export const NO_RERUN: Rerun = () => null;

/** What follows from a doubt. */
export function cureOf({ cure, flags }: Doubt, rerun: Rerun): Advice {
  return { advice: cure, next: flags ? rerun(...flags) : null };
}

/** Says that there is no verdict on something, and what would give one. */
export function noVerdict(variant: string, subject: string, doubt: Doubt, rerun = NO_RERUN): Answer {
  return {
    kind: "no-evidence",
    headline: under(variant, `No verdict on ${subject}: ${doubt.reason}.`),
    ...cureOf(doubt, rerun),
    evidence: doubt.evidence,
    sure: doubt.final,
  };
}

/** `how` names where the number of games is set, for a finding that has no command. */
export const playMore = (games: number, how?: string): string =>
  `About ${roughly(games)} games should settle it${how ? `; set that with ${how}` : ""}.`;

/** Fewer games than these seldom show anything. */
const FIRST_LOOK = 2000;

export const NO_ADVICE = { advice: null, next: null };

/** The advice of a finding that isn't sure after `played` games. It promises nothing where `needed` is infinite. */
export function moreGames(needed: number, played: number, rerun: Rerun, flagsFor = gamesFlags): Advice {
  const isKnown = Number.isFinite(needed);
  const games = roundGames(isKnown ? Math.max(needed, 2 * played) : Math.max(10 * played, FIRST_LOOK));
  return {
    advice: isKnown ? playMore(games) : "More games would narrow it down, but it may lie too near a limit to settle.",
    next: rerun(...flagsFor(games)),
  };
}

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
  return [
    ...first,
    { kind: "more-findings", headline, advice: `${table}.csv has them all.`, next: null, evidence: "", sure: true },
  ];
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
