import { noVerdict, playMore } from "../../engine/answers.js";
import { type Doubt, gamesToSettle, gravest, SATURATED, SMALL_GAIN } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { signed, withInterval } from "../../output/numbers.js";
import { inPercent, seated } from "../../output/words.js";
import type { Interval } from "../../stats/intervals.js";
import { counted, listOf } from "../../util/text.js";
import { type Retrial, isSettled, retrialAnswer } from "../search/validation.js";
import { changesInWords, inBudget } from "./changes.js";
import type { Search } from "./goal.js";

const largerBudget = (change: Interval, games: number, budget: number): string =>
  playMore(budget * Math.max(2, gamesToSettle(change, games) / games), "tune.budget");

function overallAnswer(who: string, all: readonly Retrial[], gain: Interval | undefined, search: Search): Answer {
  const pool = all.filter(({ inPool }) => inPool);
  const sound = pool.filter(({ doubt }) => !doubt);
  if (!gain) {
    const doubt = gravest(pool.map((each) => each.doubt)) as Doubt;
    const answer = noVerdict("default", `tuning ${who}`, inBudget(doubt, search));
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
      headline: `Tuning made ${who} stronger: its score against ${whom} rises from ${before} to ${after}.`,
      advice: changesInWords(search) + caveat,
      evidence,
      sure: true,
    };
  }
  if (sound.every((each) => Math.abs(each.before.value - 0.5) > SATURATED - 0.5)) {
    const headline = `No gain could show for ${who}: it scores ${before} against ${whom} anyway.`;
    return {
      headline,
      advice:
        "Tune against an opponent nearer to its strength, or give margin_mean a target. tuned.json keeps your values.",
      evidence,
      sure: true,
    };
  }
  const sure = gain.high < SMALL_GAIN;
  return {
    headline: `Tuning found no ${sure ? "" : "clear "}gain for ${who}, so keep what you have.`,
    advice: `tuned.json keeps your values.${sure ? "" : ` ${largerBudget(gain, games, search.budget)}`}`,
    evidence,
    sure,
  };
}

/** What the tuning gained, and then how the found setting does against each opponent. */
export function strengthAnswers(
  agent: string,
  swapSeats: boolean,
  all: readonly Retrial[],
  gain: Interval | undefined,
  search: Search,
): Answer[] {
  const each = all
    .toSorted((a, b) => Number(b.verdict === "worse") - Number(a.verdict === "worse"))
    .map((retrial): Answer => {
      const { variant, opponent, inPool, seat, change, doubt, verdict, now } = retrial;
      const who = seated(agent, swapSeats, seat);
      if (doubt) return noVerdict(variant, `${who} against ${opponent}`, inBudget(doubt, search));
      const advice = !isSettled(retrial)
        ? largerBudget(change, 2 * now.length, search.budget)
        : verdict === "worse" && !inPool
          ? `If ${opponent} matters, add it to "against".`
          : null;
      return retrialAnswer(retrial, gain && gain.low > 0 ? who : `the best try for ${who}`, advice);
    });
  const overall = overallAnswer(seated(agent, swapSeats, all[0].seat), all, gain, search);
  return all.length > 1 && gain ? [overall, ...each] : [overall];
}
