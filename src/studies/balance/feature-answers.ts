import { noVerdict } from "../../engine/answers.js";
import type { Doubt } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { withInterval } from "../../output/numbers.js";
import { capitalised, inPercent, under } from "../../output/words.js";
import type { Interval } from "../../stats/intervals.js";
import { groupsOf } from "../../util/lists.js";
import { counted, grouped, listOf } from "../../util/text.js";
import type { FeatureVerdict } from "./feature-verdicts.js";
import { isUnit, nameOf } from "./features.js";

/** Among the unit types, and then among other features: causes come before their effects, and faults before what is well. */
const ORDER = ["dominant", "useless", "strong", "weak", "overshadowed", "inconclusive", "fair"];

/** Whose games were judged, and how to get more of them. */
export interface Judged {
  readonly variant: string;
  readonly agent: string;
  readonly playMore: (games: number) => string;
}

function excessInWords({ value, low, high }: Interval): string {
  return value < 0
    ? `${withInterval({ value: -value, low: -high, high: -low }, 0)} Elo less`
    : `${withInterval({ value, low, high }, 0)} Elo more`;
}

function evidenceOf(verdicts: readonly FeatureVerdict[], agent: string): string {
  const [{ games, excess }] = verdicts;
  const scores = verdicts.map(({ feature, score }) => `${withInterval(score)} without ${nameOf(feature)}`);
  const beyond = verdicts.length === 1 && excess ? ` It is missed ${excessInWords(excess)} than the other types.` : "";
  return `Against itself with everything, ${agent} scores ${listOf(scores)}; ${counted(games, "game")}${verdicts.length > 1 ? " each" : ""}.${beyond}`;
}

/** The headline and the advice for features that share a verdict. */
function wordsFor(same: readonly FeatureVerdict[], all: readonly FeatureVerdict[]): [string, string | null] {
  const [{ feature, verdict, score, sure, isBargain }] = same;
  const names =
    same.length > 6
      ? `${same.length} ${isUnit(feature) ? "types" : "features"}`
      : listOf(same.map((each) => nameOf(each.feature)));
  const [is, it] = same.length > 1 ? ["are", "them"] : ["is", "it"];
  const probably = sure ? "" : "probably ";
  const fate =
    score.value === 0 ? "loses every game" : `scores ${score.value < 0.35 ? "only " : ""}${inPercent(score.value)}`;
  const without = `whoever goes without it ${fate}`;
  const outshone = all.filter((each) => each.verdict === "overshadowed").length;
  if (isBargain !== undefined && (verdict === "dominant" || verdict === "strong"))
    return [
      `${names} is ${probably}${verdict === "dominant" ? "far " : ""}too cheap: ${without}.`,
      "Raise its cost, or weaken it.",
    ];
  switch (verdict) {
    case "dominant":
      return [
        `${names} is ${probably}far too strong: ${without}.`,
        `Weaken it first.${outshone > 0 ? ` ${capitalised(counted(outshone, "other type"))} only ${outshone > 1 ? "look" : "looks"} poor beside it.` : ""}`,
      ];
    case "strong":
      return [
        `${names} is ${probably}stronger than the other types: ${without}.`,
        "Weaken it a little, unless it is meant to be the best.",
      ];
    case "weak":
      return [
        `${names} is ${probably}weaker than the other types: whoever goes without it still scores ${inPercent(score.value)}.`,
        "Strengthen it a little, or make it the answer to another type.",
      ];
    case "useless":
      return [
        `${names} is ${probably}useless: whoever goes without it still scores ${inPercent(score.value)}.`,
        isUnit(feature)
          ? "Strengthen it, or make it the answer to another type."
          : "Make it cheaper or stronger, or leave it out of the game.",
      ];
    case "overshadowed":
      return [
        `${names} can't be judged while a far stronger type overshadows ${it}.`,
        "Run this again once that type is weaker.",
      ];
    case "inconclusive":
      return [`It is still open whether ${names} ${is} fair.`, null];
    case "fair":
      return [
        isUnit(feature)
          ? `${names} ${is} ${probably}fair: ${same.length > 1 ? "none is" : "it isn't"} missed much more or less than the other types.`
          : `${names} ${is} ${probably}worth having: whoever goes without ${same.length > 1 ? "one" : "it"} does clearly worse.`,
        null,
      ];
  }
}

/** A verdict for each feature of one agent. Those that are no fault share their finding. */
export function featureAnswers(verdicts: readonly FeatureVerdict[], { variant, agent, playMore }: Judged): Answer[] {
  const rank = ({ verdict, feature, doubt }: FeatureVerdict): number =>
    ORDER.indexOf(doubt?.kind === "decisive" ? "dominant" : verdict) + (isUnit(feature) ? 0 : ORDER.length);
  const kindOf = (each: FeatureVerdict): unknown =>
    ORDER.indexOf(each.verdict) < 4 ? each.feature : [rank(each), (each.doubt ?? each.reservation)?.reason];
  const sorted = verdicts.toSorted(
    (a, b) => rank(a) - rank(b) || Math.abs(b.excess?.value ?? 0) - Math.abs(a.excess?.value ?? 0),
  );
  const told = new Set<Doubt>();
  return groupsOf(sorted, kindOf).map(([, group]) => {
    const members = new Set(group);
    const same = verdicts.filter((each) => members.has(each));
    const { doubt, reservation, leftOut } = same[0];
    if (doubt?.kind === "decisive")
      return {
        headline: under(variant, `${doubt.reason}.`),
        advice: doubt.cure,
        evidence: doubt.evidence,
        sure: doubt.final,
      };
    if (doubt)
      return noVerdict(
        variant,
        same.length > 4
          ? `${grouped(same.length)} ${isUnit(same[0].feature) ? "types" : "features"}`
          : listOf(same.map(({ feature }) => nameOf(feature))),
        doubt,
      );
    const sure = same.every((each) => each.sure);
    const [headline, advice] = wordsFor(
      same.map((each) => ({ ...each, sure })),
      verdicts,
    );
    const more =
      sure || reservation
        ? undefined
        : playMore(Math.max(...same.map(({ games, gamesToBeSure }) => Math.max(2 * games, gamesToBeSure))));
    const but = reservation && !told.has(reservation) && `But ${reservation.reason}. ${reservation.cure}`;
    if (reservation) told.add(reservation);
    return {
      headline: under(
        variant,
        leftOut ? `Going by ${leftOut.goingBy}, ${headline.replace(/^It is/, "it is")}` : headline,
      ),
      advice: [advice, more, but].filter(Boolean).join(" ") || null,
      evidence: evidenceOf(same, agent),
      sure,
    };
  });
}
