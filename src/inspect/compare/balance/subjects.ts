// What a stored `balance` says of each type, each mechanic and the seats.
import type { Config } from "../../../config/plan.js";
import { intervalIn, type Row } from "../../../contract/table.js";
import { keysOfStat } from "../../../output/words.js";
import { measureIn, rowsIn } from "../../../report/sections/reading.js";
import { type SeatColumn, seatColumn } from "../../../runner/tally/figures.js";
import type { Measure } from "../../../runner/tally/measure.js";
import { type Estimate, Z95 } from "../../../stats/intervals.js";
import type { Result } from "../../../store/result.js";
import { featureOf, isUnit } from "../../../studies/balance/features.js";
import { priceStep } from "../../../studies/worth/table.js";
import { costCuts, USUAL_LIMITS, type WorthLimits } from "../../../studies/worth/verdicts.js";
import { isObject, type JsonObject, member } from "../../../util/json.js";
import { groupsOf } from "../../../util/lists.js";

export const BALANCE_ROWS = (table: string): number =>
  ["balance", "worth", "seats", "places", "fixes"].includes(table) ? Infinity : 0;

/** Stands where a feature's name would. */
export const SEATS = "(seats)";

/** `ratio` is fair cost ÷ cost. */
export type Column =
  | "fair_cost"
  | "ratio"
  | "worth"
  | "score_without"
  | "excess_elo"
  | "first_seat_score"
  | SeatColumn
  | LeadColumn;

/** Where a verdict goes by the margin, these stand for the figures in score. */
type LeadColumn = "worth_margin" | "margin_without" | "first_seat_margin";

/** One thing that got a verdict. */
export interface Subject {
  readonly feature: string;
  readonly agent: string;
  /** For a dealt type: what it was held to. */
  readonly method: "priced" | "tiered" | "equal" | "forbidden" | "seats";
  readonly limits: JsonObject;
  readonly measure: Measure;
  readonly cost?: number;
  readonly tier?: number;
  readonly figures: Readonly<Partial<Record<Column, Estimate>>>;
  readonly verdict: string;
  readonly sure: boolean;
  /** Whether it is its worth that decides its verdict. */
  readonly isRaised?: boolean;
  /** Whether its games may be of a kind that carries no verdict. */
  readonly isDoubted: boolean;
}

/** The tables of one variant. */
export interface Balance {
  readonly result: Result;
  readonly variant: string;
  readonly rows: Readonly<Record<"balance" | "worth" | "seats" | "places", readonly Row[]>>;
}

export function balancesIn(result: Result): Balance[] {
  const [balance, worth, seats, places] = ["balance", "worth", "seats", "places"].map(
    (name) => new Map(groupsOf(rowsIn(result, name), ({ variant }) => variant)),
  );
  return [...seats].map(([variant, own]) => ({
    result,
    variant,
    rows: {
      balance: balance.get(variant) ?? [],
      worth: worth.get(variant) ?? [],
      seats: own,
      places: places.get(variant) ?? [],
    },
  }));
}

/** The tables of `--fix` are about the changed copy, while its config is the user's own. */
export function judgedConfig(result: Result): Config {
  const fixes = rowsIn(result, "fixes");
  const config = fixes.length > 0 ? structuredClone(result.config) : result.config;
  for (const { unit, stat, new: value } of fixes) {
    const keys = ["units", String(unit), ...keysOfStat(String(stat))];
    const owner = keys.slice(0, -1).reduce<unknown>(member, config.rules);
    if (isObject(owner)) owner[keys[keys.length - 1]] = value;
  }
  return config;
}

/** The agent whose verdicts count. The first releases named none. */
export function judgeIn({ result, variant, rows }: Balance): string | undefined {
  // `--fix` judges only one of its config's variants.
  const judges = [result.details.judges].flat();
  const judge = judges[result.variants.findIndex(({ name }) => name === variant)] ?? judges[0];
  return rows.seats.map(({ agent }) => String(agent)).find((agent) => agent === judge);
}

/** `wanted` if it has the figures of that agent. Types are dealt for the judge alone. */
export function agentIn(balance: Balance, wanted?: string): string {
  const agents = balance.rows.seats.map(({ agent }) => String(agent));
  const isPlayer = (agent: string): boolean => member(balance.result.config.agents[agent], "type") !== "random";
  const shared = agents.find((agent) => agent === wanted && balance.rows.worth.length === 0);
  return shared ?? judgeIn(balance) ?? agents.find(isPlayer) ?? agents[0];
}

const numberIn = (row: Row, column: string): number | undefined => {
  const cell = row[column];
  return typeof cell === "number" ? cell : undefined;
};

/** An interval may be lopsided, or cut off at 0, so its longer arm counts. */
function estimateIn(row: Row, column: string, leastReach = 1e-6): Estimate | undefined {
  if (["", "_low", "_high"].some((end) => numberIn(row, column + end) === undefined)) return undefined;
  const { value, low, high } = intervalIn(row, column);
  const reach = Math.max(high - value, value - low, leastReach);
  return { value, low: value - reach, high: value + reach, variance: (reach / Z95) ** 2 };
}

/** The one of the two that its verdict goes by. */
function judgedFigure(row: Row, inScore: Column, inPoints: LeadColumn): Subject["figures"] {
  const column = numberIn(row, inPoints) === undefined ? inScore : inPoints;
  return { [column]: estimateIn(row, column) };
}

function divided({ value, low, high, variance }: Estimate, by: number): Estimate {
  return { value: value / by, low: low / by, high: high / by, variance: variance / by ** 2 };
}

type Said = Pick<Subject, "measure" | "agent" | "verdict" | "sure" | "isDoubted">;

function dealtSubjects({ result, rows: { worth } }: Balance, saidIn: (row: Row) => Said): Subject[] {
  const costs = worth.flatMap((row) => numberIn(row, "cost") ?? []);
  const tiers = new Set(worth.flatMap((row) => numberIn(row, "tier") ?? []));
  const kind = costs.length > 0 ? "priced" : tiers.size > 1 ? "tiered" : "equal";
  const step = costs.length > 0 ? priceStep(costs) : 0;
  const limits = { ...USUAL_LIMITS, ...(result.details.worthLimits as WorthLimits | undefined) };
  // A fair cost that was raised to 0 has lost its own interval.
  const widest = Math.max(1e-6, ...worth.map((row) => Number(row.fair_cost_high) - Number(row.fair_cost)));
  return worth.map((row) => {
    const cost = numberIn(row, "cost");
    const fair = estimateIn(row, "fair_cost", row.fair_cost === 0 ? widest : undefined);
    const [, , strong, dominant] = costCuts({ kind, step }, cost, limits);
    const limit = row.verdict === "dominant" ? dominant : row.verdict === "strong" ? strong : -Infinity;
    return {
      ...saidIn(row),
      feature: featureOf(String(row.unit)),
      method: kind,
      limits,
      cost,
      tier: numberIn(row, "tier"),
      figures: {
        fair_cost: fair,
        ratio: fair && cost ? divided(fair, cost) : undefined,
        ...judgedFigure(row, "worth", "worth_margin"),
      },
      isRaised: "worthCuts" in result.details || (kind !== "tiered" && (fair?.value ?? 0) < limit),
    };
  });
}

/** The types, the mechanics and the seats, as they are for one agent. */
export function subjectsOf(balance: Balance, agent: string): Subject[] {
  const { result, rows } = balance;
  const { seatBias, ...thresholds } = isObject(result.details.thresholds) ? result.details.thresholds : {};
  const hasDoubts = result.answers.some(({ kind }) => kind === "no-evidence");
  const saidIn = ({ verdict, sure, ...row }: Row): Said => ({
    agent,
    measure: measureIn(result, row),
    verdict: String(verdict),
    sure: sure === "yes",
    isDoubted: hasDoubts && verdict === "inconclusive",
  });
  const isOwn = (row: Row): boolean => String(row.agent) === agent;
  const forbidden = rows.balance
    .filter((row) => isOwn(row) && (rows.worth.length === 0 || !isUnit(String(row.feature))))
    .map((row): Subject => ({
      ...saidIn(row),
      feature: String(row.feature),
      method: "forbidden",
      limits: thresholds,
      figures: { ...judgedFigure(row, "score_without", "margin_without"), excess_elo: estimateIn(row, "excess_elo") },
    }));
  const shares = rows.places
    .filter(isOwn)
    .map((row, seat) => [seatColumn(seat), estimateIn(row, "first_place_rate")] as const);
  const seats = rows.seats
    .filter(isOwn)
    .map((row): Subject => ({
      ...saidIn(row),
      feature: SEATS,
      method: "seats",
      limits: { seatBias },
      figures: { ...judgedFigure(row, "first_seat_score", "first_seat_margin"), ...Object.fromEntries(shares) },
    }));
  return [...dealtSubjects(balance, saidIn), ...forbidden, ...seats];
}
