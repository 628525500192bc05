import type { CheckConfig } from "../../config/schema/gate.js";
import { decimalsFor, signed, withInterval } from "../../output/numbers.js";
import { counted, grouped, variantPrefix } from "../../util/text.js";
import type { Decision, Verdict } from "./check.js";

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
  /** If undecided: about how many more games it would take, where that can be told. */
  readonly moreGames: number | null;
  /** Whether it is undecided because its games repeat each other. */
  readonly repeats: boolean;
  /** All of this in one line. */
  readonly summary: string;
}

/** What only a gate's result has. */
export interface GateDetails {
  /** The worst of the checks'. */
  readonly verdict: Verdict;
  /** At most this is the chance that any check fails although all is well. */
  readonly falseAlarm: number;
  /** By variant, then in the config's order. */
  readonly checks: readonly CheckResult[];
}

function describe(check: CheckConfig): { name: string; measure: string } {
  if (check.type === "balance")
    return { name: `no unit type is dominant or useless for ${check.agent}`, measure: "largest excess in Elo" };
  const matchup = `${check.agent} against ${check.opponent}`;
  if (check.type === "sprt")
    return { name: `${matchup} is at ${check.elo1} Elo rather than ${check.elo0}`, measure: "Elo" };
  if (check.type === "baseline")
    return { name: `${matchup} is within ${check.tolerance} Elo of its baseline`, measure: "change in Elo" };
  const { min, max, column } = check;
  const limits = min === undefined ? `at most ${max}` : max === undefined ? `at least ${min}` : `from ${min} to ${max}`;
  return { name: `${matchup} has ${column} ${limits}`, measure: column };
}

export function resultOf(
  number: number,
  check: CheckConfig,
  variant: string,
  { reading, games, path, repeats = false }: Decision,
): CheckResult {
  const { verdict, estimate, gamesNeeded, note } = reading;
  const { name: description, measure } = describe(check);
  const name = variantPrefix(variant) + (check.name ?? description);
  const moreGames =
    verdict === "undecided" && gamesNeeded !== undefined
      ? Number(Math.max(20, gamesNeeded - games).toPrecision(2))
      : null;
  const figure =
    check.type === "range" ? withInterval(estimate, decimalsFor(estimate)) : withInterval(estimate, 1, signed);
  const parts = [
    path.length > 0 ? `${measure} ${figure} after ${counted(games, "game")}` : counted(games, "game"),
    moreGames === null ? undefined : `it would take about ${grouped(moreGames)} more`,
    note,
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
    moreGames,
    repeats,
    summary: `${verdict.toUpperCase()}  ${name}: ${parts.filter(Boolean).join("; ")}`,
  };
}

export function overall(checks: readonly CheckResult[]): Verdict {
  return (
    (["fail", "undecided"] as const).find((verdict) => checks.some((check) => check.verdict === verdict)) ?? "pass"
  );
}
