import { type Doubt, gravest, SMALL_GAIN } from "../../engine/evidence.js";
import type { Answer, Next } from "../../output/answer.js";
import { withInterval, signed } from "../../output/numbers.js";
import { inPercent } from "../../output/words.js";
import { type Estimate, complement, Z95, difference } from "../../stats/intervals.js";
import { listOf, counted } from "../../util/text.js";
import { noSearchVerdict, type Retry } from "../search/findings.js";
import { type Comparison, comparisonAnswer, gainOf, isSettled } from "../search/validation.js";

/** What fresh games showed of an improved agent. */
export interface Validation {
  readonly agent: string;
  readonly opponents: readonly Comparison[];
  /** Against the trick that was found for the start, and that found for the result. */
  readonly tricks: readonly Comparison[];
  readonly sentences: readonly string[];
  readonly withTricks: boolean;
  readonly retry: Retry;
  /** The command that also seeks safety from tricks, where the user turned that off. */
  readonly nextWithTricks?: Next;
}

/** What the best known trick scores against the start, and against the result. */
function trickScores(tricks: readonly Comparison[]): [Estimate, Estimate] {
  const best = (side: "before" | "after"): Estimate =>
    complement(tricks.map((each) => each[side]).sort((a, b) => a.value - b.value)[0]);
  return [best("before"), best("after")];
}

/** Whether the result is surely better by what was asked: strength, with safety from tricks counting as much. */
export function isGain({ opponents, tricks, withTricks, sentences }: Validation): boolean {
  const strength = gainOf(opponents);
  const [before, after] = trickScores(tricks);
  if (!strength || sentences.length === 0) return false;
  if (!withTricks) return strength.low > 0;
  return (
    strength.value + before.value - after.value > Z95 * Math.sqrt(strength.variance + before.variance + after.variance)
  );
}

export function improvementAnswers(validation: Validation): Answer[] {
  const { agent, opponents, tricks, sentences, retry, nextWithTricks } = validation;
  const strength = gainOf(opponents);
  const [before, after] = trickScores(tricks);
  const pool = opponents.filter(({ inPool }) => inPool);
  if (!strength)
    return [noSearchVerdict("default", `improving ${agent}`, gravest(pool.map(({ doubt }) => doubt)) as Doubt, retry)];
  const exposure = difference(before, after);
  const evidence = `On fresh games, its mean score against ${listOf(pool.map(({ opponent }) => opponent))} changes by ${withInterval(strength, 3, signed)}. The best trick found scores ${withInterval(before)} before, and ${withInterval(after)} after.`;
  if (!isGain(validation))
    return [
      {
        kind: "no-gain",
        headline: `The search found no clear gain for ${agent}, so keep what you have.`,
        advice: `improved.json has it unchanged. ${retry(4).advice}`,
        next: retry(4).next,
        evidence,
        sure: strength.high < SMALL_GAIN,
      },
    ];

  // Two searches differ by some points through luck alone, which the intervals of their tricks don't show.
  const safety = exposure.high < -SMALL_GAIN ? 1 : exposure.low > SMALL_GAIN ? -1 : 0;
  const power = strength.low > 0 ? 1 : strength.high < 0 ? -1 : 0;
  const words = [
    ["weaker", "no stronger", "stronger"][power + 1],
    ["easier to trick", "no harder to trick", "harder to trick"][safety + 1],
  ];
  const [first, second] = safety > power ? words.toReversed() : words;
  const lead: Answer = {
    kind: "gain",
    headline: `With ${counted(sentences.length, "change")}, ${agent} is ${first}${safety > 0 && power > 0 ? " and" : ", but"} ${second}.`,
    advice: `The most valuable one: ${sentences[0]} edits.csv lists all, and improved.json has them made.`,
    next: null,
    evidence,
    sure: true,
  };
  const next = safety > 0 ? null : (nextWithTricks ?? null);
  const onTricks: Answer = {
    kind: "best-trick",
    headline: `The best trick against it now scores ${inPercent(after.value)}, where it was ${inPercent(before.value)}.`,
    advice: next && "If your players will learn its habits, search again for safety from tricks too.",
    next,
    evidence: "Each version got a fresh search of its own. A longer search may find more.",
    sure: true,
  };
  const each = opponents.map((comparison) =>
    comparison.doubt
      ? noSearchVerdict(comparison.variant, `${agent} against ${comparison.opponent}`, comparison.doubt, retry)
      : comparisonAnswer(comparison, agent, isSettled(comparison) ? { advice: null, next: null } : retry(4)),
  );
  return [lead, onTricks, ...each];
}
