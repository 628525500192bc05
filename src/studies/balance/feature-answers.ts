import { doubtAnswer, finding, moreGames, NO_ADVICE, noVerdict, type Rerun, sentences } from "../../engine/answers.js";
import { type Doubt, gamesToClear } from "../../engine/evidence.js";
import type { Answer, Next } from "../../output/answer.js";
import { withInterval } from "../../output/numbers.js";
import { capitalised, scoreInWords, under } from "../../output/words.js";
import { WINS } from "../../runner/tally/measure.js";
import type { Interval } from "../../stats/intervals.js";
import { groupsOf } from "../../util/lists.js";
import { counted, listOf } from "../../util/text.js";
import type { FeatureVerdict } from "./feature-verdicts.js";
import { isUnit, nameOf } from "./features.js";
import { reservationAdvice } from "./reservations.js";

const FAULTS = ["dominant", "useless", "strong", "weak"];
/** Among the unit types, and then among other features: causes come before their effects, and faults before what is well. */
const ORDER = [...FAULTS, "overshadowed", "inconclusive", "fair"];

const rank = ({ verdict, feature, doubt }: FeatureVerdict): number =>
  ORDER.indexOf(doubt?.kind === "decisive" ? "dominant" : verdict) + (isUnit(feature) ? 0 : ORDER.length);

export const bySeverity = (a: FeatureVerdict, b: FeatureVerdict): number =>
  rank(a) - rank(b) || Math.abs(b.excess?.value ?? 0) - Math.abs(a.excess?.value ?? 0);

/** Whose games were judged, and the commands that go on from them. */
export interface Judged {
  readonly variant: string;
  readonly agent: string;
  readonly rerun: Rerun;
  /** The search for a fair table, where there is one. */
  readonly fix: Next;
}

function excessInWords({ value, low, high }: Interval): string {
  return value < 0
    ? `${withInterval({ value: -value, low: -high, high: -low }, 0)} Elo less`
    : `${withInterval({ value, low, high }, 0)} Elo more`;
}

function evidenceOf(verdicts: readonly FeatureVerdict[], agent: string): string {
  const [{ games, excess, measure }] = verdicts;
  const scores = verdicts.map(
    ({ feature, figure }) => `${measure.words.withInterval(figure)} without ${nameOf(feature)}`,
  );
  const beyond = verdicts.length === 1 && excess ? ` It is missed ${excessInWords(excess)} than the other types.` : "";
  return `Against itself with everything, ${agent} ${measure === WINS ? "scores" : "has a lead of"} ${listOf(scores)}; ${counted(games, "game")}${verdicts.length > 1 ? " each" : ""}.${beyond}`;
}

function namesOf(same: readonly FeatureVerdict[], most: number): string {
  if (same.length <= most) return listOf(same.map(({ feature }) => nameOf(feature)));
  return counted(same.length, isUnit(same[0].feature) ? "type" : "feature");
}

const inOrder = (all: readonly FeatureVerdict[]): string[] =>
  all
    .filter(({ feature, doubt }) => isUnit(feature) && !doubt)
    .toSorted((a, b) => a.score.value - b.score.value)
    .map(({ feature }) => nameOf(feature));

/** The headline and the advice for features that share a verdict. */
function wordsFor(
  same: readonly FeatureVerdict[],
  all: readonly FeatureVerdict[],
  sure: boolean,
): [string, string | null] {
  const [{ feature, verdict, measure, figure, leftOut }] = same;
  const names = namesOf(same, 6);
  const is = same.length > 1 ? "are" : "is";
  const it = same.length > 1 ? "them" : "it";
  const probably = sure ? "" : "probably ";
  const fate =
    measure !== WINS
      ? measure.words.does(figure.value)
      : figure.value === 0
        ? "loses every game"
        : `scores ${figure.value < 0.35 ? "only " : ""}${scoreInWords(figure.value)}`;
  const stillDoes = `${measure !== WINS && figure.value < 0 ? "only" : "still"} ${measure.words.does(figure.value)}`;
  const without = `whoever goes without it ${fate}`;
  const outshone = all.filter((each) => each.verdict === "overshadowed").length;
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
        `${names} is ${probably}weaker than the other types: whoever goes without it ${stillDoes}.`,
        "Strengthen it a little, or make it the answer to another type.",
      ];
    case "useless":
      return [
        `${names} is ${probably}useless: whoever goes without it ${stillDoes}.`,
        isUnit(feature)
          ? "Strengthen it, or make it the answer to another type."
          : "Make it cheaper or stronger, or leave it out of the game.",
      ];
    case "overshadowed":
      return [
        `${names} can't be judged while a far stronger type overshadows ${it}.`,
        `Run this again once that type is weaker. From the most missed to the least, the types are ${listOf(inOrder(all))}.`,
      ];
    case "inconclusive":
      return [`${leftOut ? "it" : "It"} is still open whether ${names} ${is} fair.`, null];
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
export function featureAnswers(verdicts: readonly FeatureVerdict[], { variant, agent, rerun, fix }: Judged): Answer[] {
  const groupOf = (each: FeatureVerdict): unknown =>
    FAULTS.includes(each.verdict) ? each.feature : [rank(each), (each.doubt ?? each.reservation)?.reason];
  const told = new Set<Doubt>();
  return groupsOf(verdicts.toSorted(bySeverity), groupOf).map(([, group]): Answer => {
    const members = new Set(group);
    const same = verdicts.filter((each) => members.has(each));
    const { feature, verdict, games, doubt, reservation, leftOut } = same[0];
    const kind = isUnit(feature) ? "unit-verdict" : "mechanic-verdict";
    if (doubt?.kind === "decisive") return doubtAnswer(kind, under(variant, `${doubt.reason}.`), doubt, rerun);
    if (doubt) return noVerdict(variant, namesOf(same, 4), doubt, rerun);
    const sure = same.every((each) => each.sure);
    const [words, advice] = wordsFor(same, verdicts, sure);
    const gaps = same.flatMap(({ gapsToBeSure }) => gapsToBeSure);
    const canBeFixed = fix && isUnit(feature) && FAULTS.includes(verdict);
    const sequel = reservation
      ? told.has(reservation)
        ? NO_ADVICE
        : reservationAdvice(reservation, rerun)
      : !sure
        ? moreGames(gamesToClear(gaps, games), games, rerun)
        : canBeFixed
          ? { advice: "A search can look for the smallest change that makes every type fair.", next: fix }
          : NO_ADVICE;
    if (reservation) told.add(reservation);
    const headline = under(variant, leftOut ? `Going by ${leftOut.goingBy}, ${words}` : words);
    const more = { advice: sentences(advice, sequel.advice), next: sequel.next, sure };
    return finding(kind, headline, evidenceOf(same, agent), more);
  });
}
