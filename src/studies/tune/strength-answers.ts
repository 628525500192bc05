import { noVerdict, playMore } from "../../engine/answers.js";
import { type Doubt, gamesToSettle, gravest, SATURATED, SMALL_GAIN } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { signed, withInterval } from "../../output/numbers.js";
import { inPercent, seated, under } from "../../output/words.js";
import { type Interval, placeOf } from "../../stats/intervals.js";
import { counted, listOf } from "../../util/text.js";
import { changesInWords, inBudget } from "./changes.js";
import type { Search } from "./goal.js";

/** The start and the result against one opponent, on fresh games. */
export interface Retrial {
  readonly variant: string;
  readonly opponent: string;
  readonly inPool: boolean;
  readonly seat: number;
  /** Each pair's score. */
  readonly old: readonly number[];
  readonly now: readonly number[];
  readonly before: Interval;
  readonly after: Interval;
  readonly change: Interval;
  readonly doubt?: Doubt;
  readonly verdict: "better" | "worse" | "no clear change" | "no verdict";
}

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
  const [names, games] = [[...new Set(sound.map(({ opponent }) => opponent))], 2 * sound[0].now.length];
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
    .map(({ variant, opponent, inPool, seat, before, after, change, doubt, verdict, now }): Answer => {
      const who = seated(agent, swapSeats, seat);
      if (doubt) return noVerdict(variant, `${who} against ${opponent}`, inBudget(doubt, search));
      const sure = verdict !== "no clear change" || placeOf(change, -SMALL_GAIN, SMALL_GAIN) === "within";
      const does =
        verdict !== "no clear change" ? `does ${verdict}` : sure ? "does about the same" : "shows no clear change";
      const [is, was] = [after, before].map(({ value }) => inPercent(value));
      const subject = gain && gain.low > 0 ? who : `the best try for ${who}`;
      return {
        headline: under(
          variant,
          `Against ${opponent}${inPool ? "" : ", which it wasn't tuned against"}, ${subject} ${does}: ${is}${is === was ? "" : ` instead of ${was}`}.`,
        ),
        advice: !sure
          ? largerBudget(change, 2 * now.length, search.budget)
          : verdict === "worse" && !inPool
            ? `If ${opponent} matters, add it to "against".`
            : null,
        evidence: `It scores ${withInterval(after)}, a change of ${withInterval(change, 3, signed)} on the same luck, over ${counted(2 * now.length, "game")}.`,
        sure,
      };
    });
  const overall = overallAnswer(seated(agent, swapSeats, all[0].seat), all, gain, search);
  return all.length > 1 && gain ? [overall, ...each] : [overall];
}
