import { finding, moreBudget, NO_ADVICE, noSearchVerdict, sentences } from "../../engine/answers.js";
import { SMALL_GAIN } from "../../engine/evidence.js";
import type { Answer, Next } from "../../output/answer.js";
import { WINS } from "../../runner/tally/measure.js";
import { difference, type Estimate, Z95 } from "../../stats/intervals.js";
import { counted, listOf } from "../../util/text.js";
import { ifWritten, type SearchRun } from "../search/options.js";
import {
  type Comparison,
  comparisonAnswer,
  doesRoughly,
  doubtOfPool,
  gainOf,
  isSettled,
  roughly,
} from "../search/validation.js";

/** What fresh games showed of an improved agent. */
export interface Validation {
  readonly agent: string;
  readonly opponents: readonly Comparison[];
  /** Against the trick that was found for the start, and that found for the result. */
  readonly tricks: readonly Comparison[];
  readonly changes: readonly string[];
  readonly withTricks: boolean;
  readonly run: SearchRun;
  /** The command that also seeks safety from tricks, where the user turned that off. */
  readonly nextWithTricks: Next;
}

/** What the best known trick scores against the start, and against the result. */
function trickScores(tricks: readonly Comparison[]): [Estimate, Estimate] {
  const best = (side: "before" | "after"): Estimate =>
    tricks[0].measure.opposite(tricks.map((each) => each[side]).sort((a, b) => a.value - b.value)[0]);
  return [best("before"), best("after")];
}

/** Whether the result is surely better by what was asked: strength, with safety from tricks counting as much. */
export function isGain({ opponents, tricks, withTricks, changes }: Validation): boolean {
  const strength = gainOf(opponents);
  const [before, after] = trickScores(tricks);
  if (!strength || changes.length === 0) return false;
  if (!withTricks) return strength.low > 0;
  return (
    strength.value + before.value - after.value > Z95 * Math.sqrt(strength.variance + before.variance + after.variance)
  );
}

export function improvementAnswers(validation: Validation): Answer[] {
  const { agent, opponents, tricks, changes, run, nextWithTricks } = validation;
  const strength = gainOf(opponents);
  const [before, after] = trickScores(tricks);
  const pool = opponents.filter(({ inPool }) => inPool);
  if (!strength) return [noSearchVerdict("default", `improving ${agent}`, doubtOfPool(opponents), run)];
  const [{ measure }] = opponents;
  const { words: said } = measure;
  const small = measure.limit(SMALL_GAIN);
  const exposure = difference(before, after);
  const evidence = `On fresh games, its mean ${said.noun} against ${listOf(pool.map(({ opponent }) => opponent))} changes by ${said.difference(strength, true)}. The best trick found ${measure === WINS ? "scores" : "has a lead of"} ${said.withInterval(before)} before, and ${said.withInterval(after)} after.`;
  const retry = moreBudget(4, run);
  if (!isGain(validation)) {
    const headline = `The search found no clear gain for ${agent}, so keep what you have.`;
    const advice = sentences(ifWritten(run, "improved.json has it unchanged."), retry.advice);
    return [finding("no-gain", headline, evidence, { advice, next: retry.next, sure: strength.high < small })];
  }

  // Two searches differ by some points through luck alone, which the intervals of their tricks don't show.
  const safety = exposure.high < -small ? 1 : exposure.low > small ? -1 : 0;
  const power = strength.low > 0 ? 1 : strength.high < 0 ? -1 : 0;
  const words = [
    ["weaker", "no stronger", "stronger"][power + 1],
    ["easier to trick", "no harder to trick", "harder to trick"][safety + 1],
  ];
  const [first, second] = safety > power ? words.toReversed() : words;
  const headline = `With ${counted(changes.length, "change")}, ${agent} is ${first}${safety > 0 && power > 0 ? " and" : ", but"} ${second}.`;
  const files = ifWritten(run, "edits.csv lists all, and improved.json has them made.");
  const lead = finding("gain", headline, evidence, {
    advice: sentences(`The most valuable one: ${changes[0]}`, files),
  });
  const next = safety > 0 ? null : nextWithTricks;
  const onTricks = finding(
    "best-trick",
    `The best trick against it now ${doesRoughly(after.value, measure)}, where it was ${roughly(before.value, measure)}.`,
    "Each version got a fresh search of its own. A longer search may find more.",
    { advice: next && "If your players will learn its habits, search again for safety from tricks too.", next },
  );
  const each = opponents.map((comparison) =>
    comparison.doubt
      ? noSearchVerdict(comparison.variant, `${agent} against ${comparison.opponent}`, comparison.doubt, run)
      : comparisonAnswer(comparison, agent, isSettled(comparison) ? NO_ADVICE : retry),
  );
  return [lead, onTricks, ...each];
}
