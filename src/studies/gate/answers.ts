import type { CheckConfig } from "../../config/schema/gate.js";
import { capped, figureInWords, playMore, valueOfColumn } from "../../engine/answers.js";
import type { Answer } from "../../output/answer.js";
import { decimalsFor, percent, plainNumber } from "../../output/numbers.js";
import { capitalised, inPercent, seated, under } from "../../output/words.js";
import { isRate, rateOf } from "../../runner/tally/figures.js";
import { eloOf, scoreAt } from "../../stats/elo.js";
import { counted, grouped } from "../../util/text.js";
import { featureAnswers } from "../balance/feature-answers.js";
import { isFault } from "./balance-check.js";
import type { Decision, Verdict } from "./check.js";
import { type CheckFigures, figuresOf, type GateDetails, limitsInWords } from "./verdicts.js";

/** One check under one variant, with all that came of it. */
export interface Examined {
  readonly check: CheckConfig;
  readonly decision: Decision;
  readonly result: CheckFigures;
}

const playMoreInGate = (games: number): string => playMore(games, "gate.maxGames");

/** The figure beside its limit. */
function factOf({ check, decision: { reading, played, path }, result }: Examined): string {
  const { agent, verdict } = result;
  if (check.type === "balance")
    return verdict === "pass"
      ? `no unit type is far too strong or useless for ${agent}`
      : `a unit type may yet prove far too strong or useless for ${agent}`;
  const [{ tally }] = played;
  const sides = { agent, opponent: check.opponent, swapSeats: tally.swapSeats };
  const score = rateOf(tally, "score").value;
  const scores = figureInWords("score", inPercent(score, 1), sides);
  if (check.type === "sprt") return `${scores}, and should reach ${valueOfColumn("score", scoreAt(check.elo1), 3)}`;
  if (check.type === "baseline") {
    if (path.length > 0)
      return `${scores}, and scored ${inPercent(scoreAt(eloOf(score) - reading.estimate.value), 1)} before`;
    return reading.note?.startsWith("stored")
      ? `${scores}, which is now stored`
      : `${seated(agent, tally.swapSeats)} plays against ${check.opponent} just as it did before`;
  }
  const { column, min, max } = check;
  const shown = valueOfColumn(
    column,
    reading.estimate.value,
    Math.max(isRate(column) ? 3 : 1, decimalsFor(reading.estimate, min, max)),
  );
  return `${figureInWords(column, shown, sides)}, and the limit is ${limitsInWords(min, max, (limit) => valueOfColumn(column, limit, 6))}`;
}

function adviceFor({ check, decision: { reading, played }, result }: Examined): string | null {
  if (result.verdict === "pass") return null;
  if (result.verdict === "undecided") {
    return result.moreGames === null
      ? "Store more games with --update, or widen the tolerance."
      : `${playMoreInGate(result.games + result.moreGames)} A figure that lies on its limit never settles.`;
  }
  const seats =
    played[0].tally.swapSeats || reading.features
      ? ""
      : " With fixed seats, the figure includes what the seat is worth.";
  return `${check.type === "baseline" ? "Undo the change, or if it is meant, store the new strength with --update." : "Undo the change that caused this, or move the limit if it is meant."}${seats}`;
}

export function checkAnswer(examined: Examined): Answer {
  const { check, decision, result } = examined;
  const { verdict, variant, agent, name, certainty, falseAlarm } = result;
  const lead =
    check.name === undefined
      ? { pass: "Passed", fail: "Failed", undecided: "Undecided" }[verdict]
      : `“${check.name}” ${{ pass: "passed", fail: "failed", undecided: "is undecided" }[verdict]}`;
  const rate = (value: number): string => `${plainNumber(Number((100 * value).toPrecision(6)))}%`;
  const howSure =
    decision.path.length === 0
      ? ""
      : ` The interval holds ${rate(certainty)} of the time. Where all is well, this check fails at most ${rate(falseAlarm)} of the time.`;
  const figures = figuresOf(result).replace(/\.?$/, ".");
  const evidence = `${/^[a-z]+_/.test(figures) ? figures : capitalised(figures)}${howSure}`;
  const { doubt, reading, warning } = decision;
  if (doubt)
    return {
      headline: under(variant, `${lead}: ${doubt.reason}.`),
      advice: doubt.cure,
      evidence: `The check: ${name}. ${doubt.evidence}`,
      sure: doubt.final,
    };
  if (verdict === "fail" && reading.features) {
    const faults = reading.features.filter((each) => isFault(each) || each.verdict === "overshadowed");
    const [fault, ...others] = featureAnswers(faults, { variant: "default", agent, playMore: playMoreInGate }).slice(
      0,
      faults.filter(isFault).length,
    );
    const limit = `The limit is ${result.max}${result.measure.includes("Elo") ? " Elo" : " in score"}.`;
    return {
      ...fault,
      headline: under(variant, `${lead}: ${fault.headline}`),
      advice: [fault.advice, ...others.map(({ headline }) => `Also, ${headline}`)].join(" "),
      evidence: `${fault.evidence} ${limit}${howSure}`,
    };
  }
  const advice = warning ? `${capitalised(warning)}.` : adviceFor(examined);
  return { headline: under(variant, `${lead}: ${factOf(examined)}.`), advice, evidence, sure: verdict !== "undecided" };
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
  return { headline, advice, evidence, sure: verdict !== "undecided" };
}

/** Failures first, then what is undecided, the gate as a whole, and what passed. */
export function gateAnswers(details: GateDetails): Answer[] {
  const [failed, undecided, passed] = (["fail", "undecided", "pass"] as const).map((kind) =>
    details.checks.filter(({ verdict }) => verdict === kind).map(({ answer }) => answer),
  );
  return [...failed, ...undecided, overallAnswer(details), ...capped(passed, "checks")];
}
