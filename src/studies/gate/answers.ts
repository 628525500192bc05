import type { CheckConfig, CheckOf } from "../../config/schema/gate.js";
import {
  type Advice,
  capped,
  doubtAnswer,
  figureInWords,
  finding,
  moreGames,
  NO_ADVICE,
  NO_RERUN,
  type Rerun,
  sentences,
  valueOfColumn,
} from "../../engine/answers.js";
import type { Answer } from "../../output/answer.js";
import { decimalsFor, percent, signed, withInterval } from "../../output/numbers.js";
import {
  capitalised,
  columnInWords,
  exactPercent,
  scoreInWords,
  scoreWithInterval,
  seated,
  under,
} from "../../output/words.js";
import { isRate, rateOf } from "../../runner/tally/figures.js";
import { seatsIn } from "../../runner/tally/places.js";
import { eloOf, scoreAt } from "../../stats/elo.js";
import { counted, grouped, someOf } from "../../util/text.js";
import { featureAnswers } from "../balance/feature-answers.js";
import type { FeatureVerdict } from "../balance/feature-verdicts.js";
import { faultsOf } from "./balance-check.js";
import { type Decision, maxGamesFlags, type Reading, type Verdict } from "./check.js";
import { gaugeFact, gaugeFigure, measureOf, remedyOf } from "./gauge-words.js";
import { type CheckFigures, type GateDetails, limitsInWords } from "./verdicts.js";

/** One check under one variant, with all that came of it. */
export interface Examined {
  readonly check: CheckConfig;
  readonly decision: Decision;
  readonly result: CheckFigures;
}

/** Shows a figure of a range check, exactly enough to tell it from its limits. */
function formatOf(
  { column, min, max }: CheckOf<"range">,
  { estimate }: Decision["reading"],
): (value: number) => string {
  const decimals = Math.max(isRate(column) ? 3 : 1, decimalsFor(estimate, min, max));
  return (value) => valueOfColumn(column, value, decimals);
}

/** The figure beside its limit. */
function factOf({ check, decision: { reading, played, path, isStored }, result }: Examined): string {
  const { agent, verdict } = result;
  if (check.type === "balance")
    return verdict === "pass"
      ? `no unit type is far too strong or useless for ${agent}`
      : `a unit type may yet prove far too strong or useless for ${agent}`;
  const [{ tally }] = played;
  const sides = { agent, opponent: check.opponent, swapSeats: tally.swapSeats, seats: seatsIn(tally) };
  const score = rateOf(tally, "score").value;
  const scores = figureInWords("score", scoreInWords(score), sides);
  if (check.type === "sprt") return `${scores}, and should reach ${valueOfColumn("score", scoreAt(check.elo1), 3)}`;
  if (check.type === "baseline") {
    const before = eloOf(score) - reading.estimate.value;
    const limit = scoreInWords(scoreAt(before - check.tolerance));
    if (path.length > 0) return `${scores}, and scored ${scoreInWords(scoreAt(before))} before; the limit is ${limit}`;
    return isStored
      ? `${scores}, which is now stored`
      : `${seated(agent, tally.swapSeats)} plays against ${check.opponent} just as it did before`;
  }
  const { column, min, max } = check;
  const shown = formatOf(check, reading)(reading.estimate.value);
  return `${figureInWords(column, shown, sides)}, and the limit is ${limitsInWords(min, max, (limit) => valueOfColumn(column, limit, 6))}`;
}

/** The figure with its interval, in the unit of the headline. */
function figureOf({ check, decision: { reading, games, path } }: Examined): string {
  const { value, low, high } = reading.estimate;
  const after = `after ${counted(games, "game")}`;
  if (path.length === 0 || check.type === "balance") return `That is ${after}`;
  if (check.type === "baseline")
    return `Its strength changed by ${withInterval(reading.estimate, 1, signed)} Elo, ${after}`;
  if (check.type === "sprt" || check.column === "elo")
    return `The score is ${scoreWithInterval({ value: scoreAt(value), low: scoreAt(low), high: scoreAt(high) })} ${after}`;
  const figure = withInterval(reading.estimate, 0, formatOf(check, reading));
  return `The ${isRate(check.column) ? "" : "average "}${columnInWords(check.column)} is ${figure} ${after}`;
}

function adviceFor({ check, decision, result }: Examined, rerun: Rerun): Advice {
  const { verdict, games } = result;
  if (decision.warning) return { advice: `${capitalised(decision.warning)}.`, next: null };
  if (verdict === "pass") return NO_ADVICE;
  if (verdict === "undecided") {
    return result.moreGames === null && check.type === "baseline"
      ? {
          advice: "The stored result may be too uncertain to decide this. Store more games, or widen the tolerance.",
          next: null,
        }
      : moreGames(games + (result.moreGames ?? Infinity), games, rerun, maxGamesFlags);
  }
  const seats = decision.played[0].tally.swapSeats
    ? ""
    : " With fixed seats, the figure includes what the seat is worth.";
  return check.type === "baseline"
    ? { advice: `Undo the change, or if it is meant, store the new strength.${seats}`, next: rerun("--update") }
    : { advice: `Undo the change that caused this, or move the limit if it is meant.${seats}`, next: null };
}

/** The score or the lead without a type at which it begins to fail the check. */
function limitFor(
  { verdict, score, excess, measure }: FeatureVerdict,
  { useless, dominant }: CheckOf<"balance">,
): string {
  const limit = verdict === "useless" ? useless : scoreAt(eloOf(score.value) + (excess?.value ?? 0) - dominant);
  if (measure.points !== undefined) return measure.words.figure(measure.limit(limit - 0.5));
  return verdict === "useless" ? `at most ${valueOfColumn("score", limit, 6)}` : `at least ${scoreInWords(limit)}`;
}

/** The worst fault of a balance check beside its limit, and then the others. */
function faultOf(
  check: CheckOf<"balance">,
  features: readonly FeatureVerdict[],
): Pick<Answer, "headline" | "advice" | "evidence"> {
  const faults = faultsOf(features);
  const overshadowed = features.filter(({ verdict }) => verdict === "overshadowed");
  const judged = { variant: "default", agent: check.agent, rerun: NO_RERUN, fix: null };
  const [first, ...others] = featureAnswers([...faults, ...overshadowed], judged).slice(0, faults.length);
  return {
    headline: `${first.headline.slice(0, -1)}, and the limit is ${limitFor(faults[0], check)}.`,
    advice: [first.advice, ...others.map(({ headline }) => `Also, ${headline}`)].join(" "),
    evidence: first.evidence,
  };
}

/** All that is said of a balance check whose types are dealt. */
function dealtWords(
  examined: Examined,
  { table, gauge, faults }: NonNullable<Reading["dealt"]>,
  rerun: Rerun,
): Pick<Answer, "headline" | "advice" | "evidence"> & Partial<Advice> {
  const { verdict, agent, games } = examined.result;
  const evidence = `After ${counted(games, "dealt game")} of ${agent}, ${measureOf(gauge)} is ${gaugeFigure(gauge)}.`;
  const fault = table.kind === "tiered" ? "a whole tier off" : "far too strong or useless";
  if (verdict === "pass") {
    const closest = `The closest call: ${gaugeFact(gauge)}. ${evidence}`;
    return { headline: `no unit type is ${fault} for ${agent}.`, ...NO_ADVICE, evidence: closest };
  }
  if (verdict === "undecided") {
    const fact = gauge.figure === "strength" ? `a unit type may yet prove ${fault}` : gaugeFact(gauge);
    return { headline: `${fact}.`, ...adviceFor(examined, rerun), evidence };
  }
  const others = faults.slice(1).map(({ name }) => name);
  const also = others.length > 0 && `It also fails on ${someOf(others, 8)}.`;
  return { headline: `${gaugeFact(gauge)}.`, advice: sentences(remedyOf(gauge, table), also), evidence };
}

export function checkAnswer(examined: Examined, rerun: Rerun): Answer {
  const { check, decision, result } = examined;
  const { verdict, variant, agent, opponent, certainty, falseAlarm } = result;
  const { doubt, reading } = decision;
  const lead =
    check.name === undefined
      ? { pass: "Passed", fail: "Failed", undecided: "Undecided" }[verdict]
      : `“${check.name}” ${{ pass: "passed", fail: "failed", undecided: "is undecided" }[verdict]}`;
  if (doubt) {
    const evidence = `The check is on ${opponent ? `${agent} against ${opponent}` : `the unit types of ${agent}`}. ${doubt.evidence}`;
    return doubtAnswer("no-evidence", under(variant, `${lead}: ${doubt.reason}.`), { ...doubt, evidence }, rerun);
  }
  const howSure =
    decision.path.length === 0
      ? ""
      : ` The interval holds ${exactPercent(certainty)} of the time. Where all is well, this check fails at most ${exactPercent(falseAlarm)} of the time.`;
  const { headline, evidence, ...sequel } = reading.dealt
    ? dealtWords(examined, reading.dealt, rerun)
    : verdict === "fail" && check.type === "balance"
      ? faultOf(check, reading.features ?? [])
      : {
          headline: `${factOf(examined)}.`,
          ...adviceFor(examined, rerun),
          evidence: `${figureOf(examined)}${reading.note ? `; ${reading.note}` : ""}.`,
        };
  const sure = verdict !== "undecided";
  return finding("check", under(variant, `${lead}: ${headline}`), evidence + howSure, { ...sequel, sure });
}

function overallAnswer({ verdict, falseAlarm, checks }: GateDetails): Answer {
  const count = (kind: Verdict): number => checks.filter((check) => check.verdict === kind).length;
  const of = (kind: Verdict): string => `${grouped(count(kind))} of ${counted(checks.length, "check")}`;
  const headline = {
    pass: `The gate passes: ${checks.length > 1 ? `all ${grouped(checks.length)} checks hold` : "its check holds"}.`,
    fail: `The gate fails on ${of("fail")}.`,
    undecided: `The gate is undecided on ${of("undecided")}.`,
  }[verdict];
  const evidence =
    falseAlarm < 1
      ? `The chance that a check fails although all is well is at most ${percent(falseAlarm, falseAlarm < 0.01 ? 3 : 1)}.`
      : `Among ${counted(checks.length, "check")}, one may well fail although all is well.`;
  const advice =
    verdict === "fail" && falseAlarm > 0.25
      ? 'With so many checks, set "falseAlarm": 0.05 in the gate, which bounds that chance for all together.'
      : verdict === "undecided"
        ? "See what each undecided check needs."
        : null;
  return { kind: "gate", headline, advice, next: null, evidence, sure: verdict !== "undecided" };
}

/** Failures first, then what is undecided, the gate as a whole, and what passed. */
export function gateAnswers(details: GateDetails): Answer[] {
  const answersTo = (kind: Verdict): Answer[] =>
    details.checks.filter(({ verdict }) => verdict === kind).map(({ answer }) => answer);
  return [
    ...answersTo("fail"),
    ...answersTo("undecided"),
    overallAnswer(details),
    ...capped(answersTo("pass"), "checks"),
  ];
}
