import type { Claim, Trial } from "../../games/tools/claims.js";
import { percent, signed, withInterval } from "../../output/numbers.js";
import type { Estimate } from "../../stats/intervals.js";
import { holm, pOf } from "../../stats/significance.js";
import { listOf } from "../../util/text.js";

export type ClaimVerdict = "supported" | "refuted" | "depends" | "inconclusive";

/** What one trial showed against one opponent. */
export interface Evidence {
  readonly trial: Trial;
  readonly opponent: string;
  readonly games: number;
  readonly treated: number;
  readonly control: number;
  readonly effect: Estimate;
  readonly shareOfTurns?: number;
  /** Why its games say nothing. */
  readonly doubt?: string;
}

interface Judgement {
  readonly verdict: ClaimVerdict;
  readonly reason: string;
}

export const measureOf = ({ measure }: Trial): string =>
  typeof measure === "object" ? measure.name : (measure ?? "score");

function inWords({ trial, effect, shareOfTurns }: Evidence): string {
  const frequency = shareOfTurns === undefined ? "" : ` (${percent(shareOfTurns)} of turns)`;
  return `“${trial.change}”${frequency} changes the ${measureOf(trial)} by ${withInterval(effect, trial.measure ? 1 : 3, signed)}`;
}

/** Holm-adjusted, over the trials that have a say. */
export function adjustedPs(evidence: readonly Evidence[]): Map<Evidence, number> {
  const tests = evidence.filter(({ trial }) => !trial.aside);
  return new Map(holm(tests.map(({ effect }) => pOf(effect))).map((p, i) => [tests[i], p]));
}

/** The verdict that one opponent gives. */
export function judgeAgainst({ holdsIf }: Claim, evidence: readonly Evidence[], negligible: number): Judgement {
  const ps = adjustedPs(evidence);
  const tests = [...ps.keys()].sort((a, b) => b.effect.value - a.effect.value);
  if (tests.length === 0) return { verdict: "inconclusive", reason: "there is nothing else to try" };
  const doubt = tests.find((test) => test.doubt)?.doubt;
  if (doubt) return { verdict: "inconclusive", reason: doubt };
  const clear = tests.filter((test) => (ps.get(test) ?? 1) < 0.05);

  if (holdsIf === "positive") {
    const asides = evidence.filter(({ trial }) => trial.aside && trial.change === tests[0].trial.change);
    const reason = [
      inWords(tests[0]),
      ...asides.map(({ trial, effect }) => `the ${measureOf(trial)} by ${withInterval(effect, 1, signed)}`),
    ].join(", and ");
    return {
      verdict: clear.length === 0 ? "inconclusive" : clear[0].effect.value > 0 ? "supported" : "refuted",
      reason,
    };
  }
  if (holdsIf === "negligible") {
    const largest = tests.reduce((a, b) => (Math.abs(b.effect.value) > Math.abs(a.effect.value) ? b : a));
    const beyond = holm(
      tests.map(({ effect }) => pOf({ ...effect, value: Math.max(0, Math.abs(effect.value) - negligible) })),
    );
    if (beyond.some((p) => p < 0.05))
      return { verdict: "refuted", reason: `${inWords(largest)}, more than ${negligible}` };
    const within = tests.every(({ effect }) => effect.low >= -negligible && effect.high <= negligible);
    const reason = `${inWords(largest)}, the most of any, and ${within ? "within" : "too near to tell from"} ${negligible}`;
    return { verdict: within ? "supported" : "inconclusive", reason };
  }
  const better = clear.filter(({ effect }) => effect.value > 0);
  if (better.length === 0)
    return { verdict: "supported", reason: `nothing tried is clearly better; at best, ${inWords(tests[0])}` };
  const parts = [...new Set(better.map(({ trial }) => trial.part?.name))].slice(1);
  const more = parts.length > 0 ? `, and there are gains also with ${listOf(parts.map((part) => `“${part}”`))}` : "";
  return { verdict: "refuted", reason: inWords(better[0]) + more };
}

/** It takes opposite verdicts to show that the answer depends on the opponent; a lack of evidence doesn't. */
export function combined(byOpponent: ReadonlyMap<string, Judgement>): Judgement {
  const verdicts = new Set([...byOpponent.values()].map(({ verdict }) => verdict));
  const verdict =
    verdicts.size === 1
      ? [...verdicts][0]
      : verdicts.has("supported") && verdicts.has("refuted")
        ? "depends"
        : "inconclusive";
  const parts = [...byOpponent].map(
    ([opponent, each]) => `against ${opponent}${verdicts.size > 1 ? ` (${each.verdict}),` : ","} ${each.reason}`,
  );
  const sentence = parts.join("; ");
  return { verdict, reason: `${sentence[0].toUpperCase()}${sentence.slice(1)}.` };
}

/** One sentence on a claim over all variants. */
export function acrossVariants(verdicts: ReadonlyMap<string, ClaimVerdict>): string {
  const words = {
    supported: "supported",
    refuted: "refuted",
    depends: "depends on the opponent",
    inconclusive: "inconclusive",
  };
  const kinds = [...new Set(verdicts.values())];
  if (kinds.length === 1) return words[kinds[0]] + (verdicts.size > 1 ? " under all variants" : "");
  return kinds
    .map(
      (kind) =>
        `${words[kind]} under ${listOf([...verdicts.keys()].filter((variant) => verdicts.get(variant) === kind))}`,
    )
    .join("; ");
}
