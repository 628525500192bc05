import { playMore, noVerdict } from "../../engine/answers.js";
import { type Doubt, gravest, SMALL_GAIN } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { withInterval, signed } from "../../output/numbers.js";
import { inPercent } from "../../output/words.js";
import { type Estimate, complement, Z95, difference } from "../../stats/intervals.js";
import { listOf, counted } from "../../util/text.js";
import { type Retrial, gainOf, retrialAnswer, isSettled } from "../search/validation.js";

/** What fresh games showed of an improved agent. */
export interface Findings {
  readonly agent: string;
  readonly opponents: readonly Retrial[];
  /** Against the trick that was found for the start, and that found for the result. */
  readonly tricks: readonly Retrial[];
  readonly sentences: readonly string[];
  readonly withTricks: boolean;
  readonly budget: number;
}

/** What the best known trick scores against the start, and against the result. */
function trickScores(tricks: readonly Retrial[]): [Estimate, Estimate] {
  const best = (side: "before" | "after"): Estimate =>
    complement(tricks.map((each) => each[side]).sort((a, b) => a.value - b.value)[0]);
  return [best("before"), best("after")];
}

/** Whether the result is surely better by what was asked: strength, with safety from tricks counting as much. */
export function isGain({ opponents, tricks, withTricks, sentences }: Findings): boolean {
  const strength = gainOf(opponents);
  const [before, after] = trickScores(tricks);
  if (!strength || sentences.length === 0) return false;
  if (!withTricks) return strength.low > 0;
  return (
    strength.value + before.value - after.value > Z95 * Math.sqrt(strength.variance + before.variance + after.variance)
  );
}

export function improvementAnswers(findings: Findings): Answer[] {
  const { agent, opponents, tricks, sentences, withTricks, budget } = findings;
  const strength = gainOf(opponents);
  const [before, after] = trickScores(tricks);
  const pool = opponents.filter(({ inPool }) => inPool);
  const more = playMore(4 * budget, "--budget");
  const doubted = (doubt: Doubt): Doubt => (doubt.kind === "few" ? { ...doubt, cure: more } : doubt);
  if (!strength)
    return [noVerdict("default", `improving ${agent}`, doubted(gravest(pool.map(({ doubt }) => doubt)) as Doubt))];
  const exposure = difference(before, after);
  const evidence = `On fresh games, its mean score against ${listOf(pool.map(({ opponent }) => opponent))} changes by ${withInterval(strength, 3, signed)}. The best trick found scores ${withInterval(before)} before, and ${withInterval(after)} after.`;
  if (!isGain(findings))
    return [
      {
        headline: `The search found no clear gain for ${agent}, so keep what you have.`,
        advice: `improved.json has it unchanged. To look harder, use --budget ${4 * budget}.`,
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
    headline: `With ${counted(sentences.length, "change")}, ${agent} is ${first}${safety > 0 && power > 0 ? " and" : ", but"} ${second}.`,
    advice: `The most valuable one: ${sentences[0]} edits.csv lists all, and improved.json has them made.`,
    evidence,
    sure: true,
  };
  const onTricks: Answer = {
    headline: `The best trick against it now scores ${inPercent(after.value)}, where it was ${inPercent(before.value)}.`,
    advice:
      !withTricks && safety <= 0 ? "If your players will learn its habits, run this again without --no-tricks." : null,
    evidence: "Each version got a fresh search of its own. A longer search may find more.",
    sure: true,
  };
  const each = opponents.map((retrial) =>
    retrial.doubt
      ? noVerdict(retrial.variant, `${agent} against ${retrial.opponent}`, doubted(retrial.doubt))
      : retrialAnswer(retrial, agent, isSettled(retrial) ? null : more),
  );
  return [lead, onTricks, ...each];
}
