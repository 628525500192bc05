import { finding, moreBudget, NO_ADVICE, noSearchVerdict, sentences } from "../../engine/answers.js";
import { gamesToSettle, SATURATED, SMALL_GAIN } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { seated } from "../../output/words.js";
import { type Measure, WINS } from "../../runner/tally/measure.js";
import type { Interval } from "../../stats/intervals.js";
import { counted, listOf } from "../../util/text.js";
import { type Comparison, comparisonAnswer, doubtOfPool, isSettled, roughly } from "../search/validation.js";
import { changesInWords, nothingChanged, type SearchResult } from "./goal.js";

const timesToSettle = (change: Interval, games: number, measure: Measure): number =>
  Math.max(2, gamesToSettle(change, games, measure) / games);

function overallAnswer(
  who: string,
  all: readonly Comparison[],
  gain: Interval | undefined,
  search: SearchResult,
): Answer {
  const sound = all.filter(({ inPool, doubt }) => inPool && !doubt);
  const kept = nothingChanged(search);
  if (!gain) {
    const answer = noSearchVerdict("default", `tuning ${who}`, doubtOfPool(all), search);
    return { ...answer, advice: sentences(answer.advice, kept) };
  }
  const [{ measure }] = sound;
  const { words } = measure;
  const [before, after] = (["before", "after"] as const).map((side) =>
    roughly(sound.reduce((sum, each) => sum + each[side].value, 0) / sound.length, measure),
  );
  const names = [...new Set(sound.map(({ opponent }) => opponent))];
  const games = 2 * sound[0].now.length;
  const whom = names.length > 2 ? `${names.length} opponents` : listOf(names);
  const evidence = `On fresh games, the best setting found changes the mean ${words.noun} against ${listOf(names)} by ${words.difference(gain, true)}; ${counted(games, "game")} each.`;
  if (gain.low > 0) {
    const worse = [...new Set(all.filter(({ verdict }) => verdict === "worse").map(({ opponent }) => opponent))];
    const advice = sentences(changesInWords(search), worse.length > 0 && `But it does worse against ${listOf(worse)}.`);
    const headline = `Tuning made ${who} stronger: its ${words.noun} against ${whom} rises from ${before} to ${after}.`;
    return finding("gain", headline, evidence, { advice });
  }
  if (measure === WINS && sound.every((each) => Math.abs(each.before.value - 0.5) > SATURATED - 0.5)) {
    const headline = `No gain could show for ${who}: it scores ${before} against ${whom} anyway.`;
    const advice = sentences("Tune against an opponent nearer to its strength, or give margin_mean a target.", kept);
    return finding("no-gain", headline, evidence, { advice });
  }
  const sure = gain.high < measure.limit(SMALL_GAIN);
  const { advice, next } = sure ? NO_ADVICE : moreBudget(timesToSettle(gain, games, measure), search);
  const headline = `Tuning found no ${sure ? "" : "clear "}gain for ${who}, so keep what you have.`;
  return finding("no-gain", headline, evidence, { advice: sentences(kept, advice), next, sure });
}

/** What the tuning gained, and then how the found setting does against each opponent. */
export function strengthAnswers(
  agent: string,
  swapSeats: boolean,
  all: readonly Comparison[],
  gain: Interval | undefined,
  search: SearchResult,
): Answer[] {
  const each = all
    .toSorted((a, b) => Number(b.verdict === "worse") - Number(a.verdict === "worse"))
    .map((comparison): Answer => {
      const { variant, opponent, inPool, seat, change, doubt, verdict, now } = comparison;
      const who = seated(agent, swapSeats, seat + 1);
      if (doubt) return noSearchVerdict(variant, `${who} against ${opponent}`, doubt, search);
      const isOverlooked = verdict === "worse" && !inPool;
      const advice = isSettled(comparison)
        ? { advice: isOverlooked ? `If ${opponent} matters, add it to "against".` : null, next: null }
        : moreBudget(timesToSettle(change, 2 * now.length, comparison.measure), search);
      return comparisonAnswer(comparison, gain && gain.low > 0 ? who : `the best try for ${who}`, advice);
    });
  const overall = overallAnswer(seated(agent, swapSeats, all[0].seat + 1), all, gain, search);
  return all.length > 1 && gain ? [overall, ...each] : [overall];
}
