import { type Doubt, gamesToSettle, gravest, SATURATED, SMALL_GAIN } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { signed, withInterval } from "../../output/numbers.js";
import { inPercent, seated } from "../../output/words.js";
import type { Interval } from "../../stats/intervals.js";
import { counted, listOf } from "../../util/text.js";
import { noSearchVerdict } from "../search/findings.js";
import { type Comparison, comparisonAnswer, isSettled } from "../search/validation.js";
import { changesInWords } from "./changes.js";
import type { SearchResult } from "./goal.js";

const timesToSettle = (change: Interval, games: number): number => Math.max(2, gamesToSettle(change, games) / games);

function overallAnswer(
  who: string,
  all: readonly Comparison[],
  gain: Interval | undefined,
  search: SearchResult,
): Answer {
  const pool = all.filter(({ inPool }) => inPool);
  const sound = pool.filter(({ doubt }) => !doubt);
  if (!gain) {
    const doubt = gravest(pool.map((each) => each.doubt)) as Doubt;
    const answer = noSearchVerdict("default", `tuning ${who}`, doubt, search.retry);
    return { ...answer, advice: `${answer.advice} tuned.json keeps your values.` };
  }
  const [before, after] = (["before", "after"] as const).map((side) =>
    inPercent(sound.reduce((sum, each) => sum + each[side].value, 0) / sound.length),
  );
  const names = [...new Set(sound.map(({ opponent }) => opponent))];
  const games = 2 * sound[0].now.length;
  const whom = names.length > 2 ? `${names.length} opponents` : listOf(names);
  const evidence = `On fresh games, the best setting found changes the mean score against ${listOf(names)} by ${withInterval(gain, 3, signed)}; ${counted(games, "game")} each.`;
  if (gain.low > 0) {
    const worse = [...new Set(all.filter(({ verdict }) => verdict === "worse").map(({ opponent }) => opponent))];
    const caveat = worse.length > 0 ? ` But it does worse against ${listOf(worse)}.` : "";
    return {
      kind: "gain",
      headline: `Tuning made ${who} stronger: its score against ${whom} rises from ${before} to ${after}.`,
      advice: changesInWords(search) + caveat,
      next: null,
      evidence,
      sure: true,
    };
  }
  if (sound.every((each) => Math.abs(each.before.value - 0.5) > SATURATED - 0.5)) {
    const headline = `No gain could show for ${who}: it scores ${before} against ${whom} anyway.`;
    return {
      kind: "no-gain",
      headline,
      advice:
        "Tune against an opponent nearer to its strength, or give margin_mean a target. tuned.json keeps your values.",
      next: null,
      evidence,
      sure: true,
    };
  }
  const sure = gain.high < SMALL_GAIN;
  const { advice, next } = search.retry(timesToSettle(gain, games));
  return {
    kind: "no-gain",
    headline: `Tuning found no ${sure ? "" : "clear "}gain for ${who}, so keep what you have.`,
    advice: `tuned.json keeps your values.${sure ? "" : ` ${advice}`}`,
    next: sure ? null : next,
    evidence,
    sure,
  };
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
      if (doubt) return noSearchVerdict(variant, `${who} against ${opponent}`, doubt, search.retry);
      const isOverlooked = verdict === "worse" && !inPool;
      const advice = isSettled(comparison)
        ? { advice: isOverlooked ? `If ${opponent} matters, add it to "against".` : null, next: null }
        : search.retry(timesToSettle(change, 2 * now.length));
      return comparisonAnswer(comparison, gain && gain.low > 0 ? who : `the best try for ${who}`, advice);
    });
  const overall = overallAnswer(seated(agent, swapSeats, all[0].seat + 1), all, gain, search);
  return all.length > 1 && gain ? [overall, ...each] : [overall];
}
