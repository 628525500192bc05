import {
  type Doubt,
  gamesToClear,
  gamesToSettle,
  gapsTo,
  gravest,
  isSmall,
  SATURATED,
  SMALL_GAIN,
  unfit,
} from "../../engine/evidence.js";
import type { Claim, Trial } from "../../games/lanes/tools/claim-types.js";
import { percent, signed, withInterval } from "../../output/numbers.js";
import { capitalised, scoreInWords } from "../../output/words.js";
import { type Measure, WINS } from "../../runner/tally/measure.js";
import { clamped, type Estimate, type Interval, pairedDifference, placeOf } from "../../stats/intervals.js";
import { holm, pOf, zFor } from "../../stats/significance.js";
import { counted, listOf } from "../../util/text.js";
import type { Look } from "./looks.js";

export type ClaimVerdict = "supported" | "refuted" | "depends" | "inconclusive";

/** What one trial showed against one opponent. */
export interface Evidence {
  readonly trial: Trial;
  readonly opponent: string;
  /** Of a trial that names none of its own. Default: wins. */
  readonly measure?: Measure;
  readonly games: number;
  readonly treated: number;
  readonly control: number;
  /** Its interval allows for the looks. */
  readonly effect: Estimate;
  /** Its interval also allows for the claim's other trials, of which any one could refute it. */
  readonly amongAll: Interval;
  /** Of no effect, allowing for the looks. */
  readonly p: number;
  /** Whether the change altered no game at all. */
  readonly isMoot?: boolean;
  readonly shareOfTurns?: number;
  readonly doubt?: Doubt;
}

export interface Judgement {
  readonly verdict: ClaimVerdict;
  readonly reason: string;
  /** Where it is inconclusive: why, or else about how many games of each experiment it would take. */
  readonly doubt?: Doubt;
  readonly gamesNeeded?: number;
}

export const measureOf = ({ trial: { measure: own }, measure = WINS }: Evidence): string =>
  typeof own === "object" ? own.name : (own ?? measure.series);

/** The figures of a trial, from each pair's result without and with the change. `tests` trials have a say in its claim. */
export function measured(
  trial: Trial,
  control: readonly number[],
  treated: readonly number[],
  { alpha }: Pick<Look, "alpha">,
  tests: number,
  measure = WINS,
): Pick<Evidence, "games" | "treated" | "control" | "effect" | "amongAll" | "p"> {
  const mean = (values: readonly number[]): number =>
    treated.reduce((sum, _, i) => sum + values[i], 0) / treated.length;
  const reach = trial.measure ? Infinity : measure.most;
  const [effect, amongAll] = [alpha, alpha / tests].map((level) =>
    clamped(pairedDifference(control, treated, measure.reach, zFor(level)), -reach, reach),
  );
  return {
    games: 2 * treated.length,
    treated: mean(treated),
    control: mean(control),
    effect,
    amongAll,
    p: Math.min(1, (pOf(effect) * 0.05) / alpha),
  };
}

/** What one trial says of its claim, if it is sure. All must uphold a claim, while one refutes it. */
function sayOf(
  { holdsIf }: Pick<Claim, "holdsIf">,
  { effect, amongAll, measure = WINS }: Evidence,
  negligible: number,
): "upholds" | "refutes" | undefined {
  const limit = measure.limit(negligible);
  if (holdsIf === "positive") return amongAll.low > 0 ? "upholds" : amongAll.high < 0 ? "refutes" : undefined;
  if (holdsIf === "none positive")
    return amongAll.low > 0 ? "refutes" : effect.high < measure.limit(SMALL_GAIN) ? "upholds" : undefined;
  if (placeOf(amongAll, -limit, limit) === "outside") return "refutes";
  return placeOf(effect, -limit, limit) === "within" ? "upholds" : undefined;
}

/** Whether more games of a trial could change nothing that we would say. */
export function isSettled(claim: Pick<Claim, "holdsIf">, evidence: Evidence, negligible: number): boolean {
  const { trial, effect, doubt, measure = WINS } = evidence;
  if (doubt) return doubt.final;
  if (trial.aside) return placeOf(effect, 0, 0) === "outside" || isSmall(effect, measure);
  const say = sayOf(claim, evidence, negligible);
  if (claim.holdsIf !== "none positive" || !say) return say !== undefined;
  // A gain is measured well enough to choose by, and a hint of a small one is followed up.
  return say === "refutes"
    ? effect.high - effect.value <= measure.limit(SMALL_GAIN)
    : effect.value <= Math.sqrt(effect.variance);
}

export function inWords(evidence: Evidence): string {
  const { trial, effect, shareOfTurns, measure: { words } = WINS } = evidence;
  const frequency = shareOfTurns === undefined ? "" : ` (${percent(shareOfTurns)} of turns)`;
  return `“${trial.change}”${frequency} changes the ${trial.measure ? measureOf(evidence) : words.noun} by ${trial.measure ? withInterval(effect, 1, signed) : words.difference(effect, true)}`;
}

/** Holm-adjusted, over the trials that have a say. */
export function adjustedPs(evidence: readonly Evidence[]): Map<Evidence, number> {
  const tests = evidence.filter(({ trial }) => !trial.aside);
  return new Map(holm(tests.map(({ p }) => p)).map((p, i) => [tests[i], p]));
}

/** Why finding no effect would show nothing here. */
function doubtAboutAbsence(tests: readonly Evidence[]): Doubt | undefined {
  const [{ control, games, opponent, measure = WINS }] = tests;
  if (tests.every(({ isMoot }) => isMoot)) {
    const evidence = `No change altered any of ${counted(games, "game")}.`;
    return unfit(
      "it never comes into play",
      evidence,
      "Test it under rules in which it does, such as with more rounds.",
    );
  }
  // A lead can still grow where every game is won.
  if (measure !== WINS || Math.abs(control - 0.5) <= SATURATED - 0.5) return undefined;
  const reason = `the AI ${control > 0.5 ? "wins" : "loses"} nearly every game anyway`;
  const evidence = `It scores ${scoreInWords(control)} against ${opponent}.`;
  return unfit(reason, evidence, "Choose an opponent nearer to its strength, with --against.");
}

/** The verdict that one opponent gives. */
export function judgeAgainst(
  claim: Pick<Claim, "holdsIf">,
  evidence: readonly Evidence[],
  negligible: number,
): Judgement {
  const { holdsIf } = claim;
  const size = ({ effect }: Evidence): number => (holdsIf === "negligible" ? Math.abs(effect.value) : effect.value);
  const tests = evidence.filter(({ trial }) => !trial.aside).sort((a, b) => size(b) - size(a));
  const inconclusive = (doubt: Doubt): Judgement => ({ verdict: "inconclusive", reason: doubt.reason, doubt });
  if (tests.length === 0)
    return inconclusive(unfit("there is nothing else to try", "", "Give the priorities different weights."));
  const says = tests.map((test) => (test.doubt ? undefined : sayOf(claim, test, negligible)));
  const refuting = tests.filter((_, i) => says[i] === "refutes");
  const asides = evidence.filter(({ trial }) => trial.aside && trial.change === tests[0].trial.change);
  const figures = (test: Evidence): string =>
    [
      inWords(test),
      ...asides.map((aside) => `the ${measureOf(aside)} by ${withInterval(aside.effect, 1, signed)}`),
    ].join(", and ");
  const limitIn = ({ measure = WINS }: Evidence, score: number): string => measure.words.size(measure.limit(score));
  if (refuting.length > 0) {
    const parts = [...new Set(refuting.map(({ trial }) => trial.part?.name))].slice(1);
    const more =
      holdsIf === "negligible"
        ? `, more than ${limitIn(refuting[0], negligible)}`
        : parts.length > 0
          ? `, and there are gains also with ${listOf(parts.map((part) => `“${part}”`))}`
          : "";
    return { verdict: "refuted", reason: figures(refuting[0]) + more };
  }
  const doubt =
    gravest(tests.map((test) => test.doubt)) ?? (holdsIf === "positive" ? undefined : doubtAboutAbsence(tests));
  if (doubt) return inconclusive(doubt);
  const open = tests.filter((_, i) => says[i] === undefined);
  if (open.length === 0) {
    const bound = {
      positive: "",
      negligible: `, the most of any, and within ${limitIn(tests[0], negligible)}`,
      "none positive": `, the most of any, and no change gains ${limitIn(tests[0], SMALL_GAIN)}`,
    }[holdsIf];
    return { verdict: "supported", reason: figures(tests[0]) + bound };
  }
  const games = Math.max(...open.map((test) => test.games));
  const gaps = open.flatMap(({ effect, amongAll, measure = WINS }) => {
    const z = (amongAll.high - amongAll.low) / 2 / Math.sqrt(effect.variance);
    return gapsTo(
      amongAll,
      holdsIf === "positive" ? [0] : [-negligible, negligible].map((score) => measure.limit(score)),
      z,
    );
  });
  const gamesNeeded =
    holdsIf === "none positive"
      ? Math.max(...open.map((test) => gamesToSettle(test.amongAll, test.games, test.measure)))
      : gamesToClear(gaps, games);
  return { verdict: "inconclusive", reason: figures(open[0]), gamesNeeded };
}

/** It takes opposite verdicts to show that the answer depends on the opponent; a lack of evidence doesn't. */
export function combined(byOpponent: ReadonlyMap<string, Judgement>): Judgement {
  const all = [...byOpponent.values()];
  const verdicts = new Set(all.map(({ verdict }) => verdict));
  const verdict =
    verdicts.size === 1
      ? [...verdicts][0]
      : verdicts.has("supported") && verdicts.has("refuted")
        ? "depends"
        : "inconclusive";
  const parts = [...byOpponent].map(
    ([opponent, each]) => `against ${opponent}${verdicts.size > 1 ? ` (${each.verdict}),` : ","} ${each.reason}`,
  );
  const gamesNeeded = Math.max(...all.map((each) => each.gamesNeeded ?? 0));
  return {
    verdict,
    reason: `${capitalised(parts.join("; "))}.`,
    doubt: gravest(all.map(({ doubt }) => doubt)),
    gamesNeeded,
  };
}
