import type { CheckConfig } from "../../config/schema/gate.js";
import { doubtInWords } from "../../engine/answers.js";
import type { Answer } from "../../output/answer.js";
import { decimalsFor, plainNumber, signed, withInterval } from "../../output/numbers.js";
import { roundGames, seated } from "../../output/words.js";
import { LIMITS } from "../../util/limits.js";
import { counted, grouped, variantPrefix } from "../../util/text.js";
import { faultsOf } from "./balance-check.js";
import type { Decision, Reading, Verdict } from "./check.js";
import { measureOf } from "./gauge-words.js";

/** One check under one variant. */
export interface CheckResult {
  /** From 1, as in checks.csv and path.csv. */
  readonly check: number;
  /** As in the config. */
  readonly type: "sprt" | "range" | "baseline" | "balance";
  /** The config's, or else a description. */
  readonly name: string;
  /** `default` where the config has none. */
  readonly variant: string;
  /** The agent that is checked. */
  readonly agent: string;
  /** `null` for a balance check. */
  readonly opponent: string | null;
  /** Undecided where the games ran out, or are no evidence. */
  readonly verdict: Verdict;
  /** Played for this check. */
  readonly games: number;
  /** What `estimate`, `low` and `high` measure. */
  readonly measure: string;
  /** The figure, as the games show it. */
  readonly estimate: number;
  /** The lower end of its interval. */
  readonly low: number;
  /** The upper end. */
  readonly high: number;
  /** The chance that such an interval holds the true figure, however often the check looks. */
  readonly certainty: number;
  /** The limit that the figure should stay above, if it has one. */
  readonly min: number | null;
  /** The limit that it should stay below. */
  readonly max: number | null;
  /** At most this is the chance that the check fails although all is well. */
  readonly falseAlarm: number;
  /** If undecided: about how many more games it would take, where that can be told. */
  readonly moreGames: number | null;
  /** Whether it is undecided because its games repeat each other. */
  readonly repeats: boolean;
  /** Why its games are no evidence, if that is so. `--undecided pass` doesn't excuse such a check. */
  readonly doubt: string | null;
  /** All of this in one line. */
  readonly summary: string;
  /** And as a finding. */
  readonly answer: Answer;
}

/** A result before it is put into words. */
export type CheckFigures = Omit<CheckResult, "answer">;

/** What only a gate's result has. */
export interface GateDetails {
  /** The worst of the checks'. */
  readonly verdict: Verdict;
  /** At most this is the chance that any check fails although all is well. */
  readonly falseAlarm: number;
  /** By variant, then in the config's order. */
  readonly checks: readonly CheckResult[];
}

/** What a check demands, and of which figure. */
function describe(
  check: CheckConfig,
  swapSeats: boolean,
  { features = [], dealt }: Reading,
): { demand: string; measure: string; isElo?: boolean; min?: number; max?: number } {
  if (check.type === "balance") {
    const demand = `no unit type is dominant or useless for ${check.agent}`;
    if (dealt) {
      const { table, gauge } = dealt;
      const own = table.kind === "tiered" ? `no unit type is a whole tier off for ${check.agent}` : demand;
      return { demand: own, measure: measureOf(gauge), min: gauge.min, max: gauge.max };
    }
    const fault = faultsOf(features).at(0);
    return fault?.verdict === "useless"
      ? { demand, measure: `score without ${fault.feature}`, max: check.useless }
      : { demand, measure: "largest excess in Elo", isElo: true, max: check.dominant };
  }
  const matchup = `${seated(check.agent, swapSeats)} against ${check.opponent}`;
  if (check.type === "sprt") {
    const demand = `${matchup} is at ${check.elo1} Elo rather than ${check.elo0}`;
    return { demand, measure: "Elo", isElo: true, min: check.elo0 };
  }
  if (check.type === "baseline") {
    const demand = `${matchup} is within ${check.tolerance} Elo of its baseline`;
    return { demand, measure: "change in Elo", isElo: true, min: -check.tolerance };
  }
  const { min, max, column } = check;
  return { demand: `${matchup} has ${column} ${limitsInWords(min, max, plainNumber)}`, measure: column, min, max };
}

export function limitsInWords(
  min: number | undefined,
  max: number | undefined,
  show: (limit: number) => string,
): string {
  if (min === undefined) return `at most ${show(max ?? Infinity)}`;
  return max === undefined ? `at least ${show(min)}` : `from ${show(min)} to ${show(max)}`;
}

export const falseAlarmOf = (check: CheckConfig): number => ("beta" in check ? check.beta : check.alpha);

export function resultOf(
  number: number,
  check: CheckConfig,
  variant: string,
  swapSeats: boolean,
  { reading, games, path, doubt }: Decision,
): CheckFigures {
  const { verdict, estimate, gamesNeeded = Infinity, note } = reading;
  const { demand, measure, isElo, min, max } = describe(check, swapSeats, reading);
  const name = variantPrefix(variant) + (check.name ?? demand);
  const moreGames = verdict === "undecided" && gamesNeeded <= LIMITS.games ? roundGames(gamesNeeded - games) : null;
  const decimals = decimalsFor(estimate, min, max);
  const figure = isElo ? withInterval(estimate, 1, signed) : withInterval(estimate, decimals);
  const certainty = check.type === "range" || check.type === "balance" ? 1 - check.alpha : 0.95;
  const parts = [
    path.length > 0 ? `${measure} ${figure} after ${counted(games, "game")}` : counted(games, "game"),
    moreGames === null ? undefined : `it would take about ${grouped(moreGames)} more`,
    note,
    doubt && doubtInWords(doubt),
    check.name === undefined ? undefined : `the check is that ${demand}`,
  ];
  return {
    check: number,
    type: check.type,
    name,
    variant,
    agent: check.agent,
    opponent: "opponent" in check ? check.opponent : null,
    verdict,
    games,
    measure,
    estimate: estimate.value,
    low: estimate.low,
    high: estimate.high,
    certainty,
    min: min ?? null,
    max: max ?? null,
    falseAlarm: falseAlarmOf(check),
    moreGames,
    repeats: doubt?.kind === "repeats",
    doubt: doubt?.reason ?? null,
    summary: `${verdict.toUpperCase()}  ${name}: ${parts.filter(Boolean).join("; ")}`,
  };
}

export function overall(checks: readonly CheckResult[]): Verdict {
  return (
    (["fail", "undecided"] as const).find((verdict) => checks.some((check) => check.verdict === verdict)) ?? "pass"
  );
}
