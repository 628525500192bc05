import { kebabCase } from "change-case";
import { allSeats, MAX_SEATS } from "../../../contract/seats.js";
import { finding, sentences } from "../../../engine/answers.js";
import { isLanes } from "../../../games/lanes/game.js";
import type { LanesRules } from "../../../games/lanes/rules/schema.js";
import { incomeChange, KEEP_INCOME } from "../../../games/lanes/tools/table-remarks.js";
import type { Answer } from "../../../output/answer.js";
import { decimalsFor, fixed, signed, withInterval } from "../../../output/numbers.js";
import { capitalised, exactPercent, inPoints, under } from "../../../output/words.js";
import { seatColumn } from "../../../runner/tally/figures.js";
import { WINS } from "../../../runner/tally/measure.js";
import type { Result } from "../../../store/result.js";
import { isUnit, nameOf } from "../../../studies/balance/features.js";
import { counted, listOf, someOf } from "../../../util/text.js";
import { isSmall, type JudgedPair, type Pair, type Shift, SMALL_SCORE, SMALL_SHARE } from "./shifts.js";
import { judgedConfig, type Column, SEATS } from "./subjects.js";

const MOST_NAMED = 8;

/** The figures that findings speak of. The others only restate these, and decide verdicts. */
export const FIGURE_WORDS: Readonly<Partial<Record<Column, string>>> = {
  fair_cost: "fair cost",
  worth: "worth in a deck",
  score_without: "score without it",
  first_seat_score: "score of seat 1",
  ...Object.fromEntries(
    allSeats(MAX_SEATS).map((seat) => [seatColumn(seat), `share of first places of seat ${seat + 1}`]),
  ),
  worth_margin: "worth in a deck",
  margin_without: "lead without it",
  first_seat_margin: "lead of seat 1",
};

export const toldOf = ({ shifts }: JudgedPair): Shift[] => shifts.filter(({ column }) => column in FIGURE_WORDS);

export const subjectName = (feature: string): string => (feature === SEATS ? "the seats" : nameOf(feature));

export const labelOf = ({ variant, now }: Pair): string => under(variant, subjectName(now.feature));

/** As the findings and the table both show it. */
export function shiftInWords(
  { column, old, now, change }: Shift,
  pair: Pair,
): Record<"old" | "new" | "change", string> {
  const { words } = pair.now.measure;
  if (column === "fair_cost") {
    const decimals = Math.min(3, decimalsFor(change));
    return { old: fixed(old, decimals), new: fixed(now, decimals), change: withInterval(change, decimals, signed) };
  }
  const shown = column === "worth" ? (value: number): string => `${signed(100 * value, 1)} points` : words.figure;
  return { old: shown(old), new: shown(now), change: words.difference(change, true) };
}

function evidenceOf(pair: JudgedPair): string {
  const told = toldOf(pair).map((shift) => {
    const shown = shiftInWords(shift, pair);
    const figure = `The ${FIGURE_WORDS[shift.column]}`;
    if (shift.verdict === "same") return `${figure} is ${shown.new}, as before.`;
    return `${figure} changed by ${shown.change}, to ${shown.new}${shift.verdict === "real" ? "" : ", which may be chance"}.`;
  });
  const { old, now } = pair;
  const isRepriced = old.cost !== undefined && now.cost !== undefined && old.cost !== now.cost;
  return [...(isRepriced ? [`The cost went from ${old.cost} to ${now.cost}.`] : []), ...told].join(" ");
}

function verdictAnswer(pair: JudgedPair): Answer {
  const { variant, old, now } = pair;
  const headline = `The verdict on ${subjectName(now.feature)} went from “${old.verdict}” to “${now.verdict}”.`;
  const unsure = !now.sure ? "the new verdict" : !old.sure && "the old verdict";
  const evidence = sentences(evidenceOf(pair), unsure && `The change is real, but ${unsure} isn't sure.`) ?? "";
  return finding("verdict-change", under(variant, headline), evidence, { sure: !unsure });
}

function shiftAnswer(pair: JudgedPair, shift: Shift): Answer {
  const { variant, old, now } = pair;
  const name = subjectName(now.feature);
  const shown = shiftInWords(shift, pair);
  const figure =
    now.feature === SEATS
      ? `The ${FIGURE_WORDS[shift.column]}`
      : now.method === "forbidden"
        ? `The ${now.measure.words.noun} without ${name}`
        : `${name}'s ${FIGURE_WORDS[shift.column]}`;
  const headline = `${figure} really ${shift.change.value > 0 ? "rose" : "fell"}, from ${shown.old} to ${shown.new}.`;
  const kept = old.verdict === now.verdict && `The verdict is still “${now.verdict}”.`;
  const agents = old.agent !== now.agent && `That may be because ${now.agent} played in place of ${old.agent}.`;
  return finding("figure-change", under(variant, headline), sentences(evidenceOf(pair), kept, agents) ?? "");
}

/** One finding for all verdicts that differ for the same reason, none of which is an effect of the edit. */
function groupAnswers(pairs: readonly JudgedPair[], why: string, advice: string): Answer[] {
  if (pairs.length === 0) return [];
  const subject =
    pairs.length === 1
      ? `The verdict on ${subjectName(pairs[0].now.feature)} differs`
      : `${counted(pairs.length, "verdict")} differ`;
  const each = pairs.map((pair) => `${labelOf(pair)} from “${pair.old.verdict}” to “${pair.now.verdict}”`);
  return [
    finding("verdict-change", `${subject}, but ${why}.`, `Changed: ${someOf(each, MOST_NAMED)}.`, {
      advice,
      sure: false,
    }),
  ];
}

/** "Nothing moved" is a claim too, and takes intervals that rule out what would matter. */
function restAnswers(rest: readonly JudgedPair[], isAll: boolean): Answer[] {
  if (rest.length === 0) return [];
  const other = isAll ? "" : " else";
  const isAlike = rest.every((pair) => toldOf(pair).every(({ verdict }) => verdict === "same"));
  const isOpen = (pair: JudgedPair): boolean =>
    pair.old.isDoubted || pair.now.isDoubted || (!isAlike && !toldOf(pair).every((shift) => isSmall(shift, pair)));
  const open = rest.filter(isOpen);
  const types = rest.filter(({ now }) => isUnit(now.feature)).length;
  const others = new Set(rest.flatMap(({ now }) => (isUnit(now.feature) ? [] : subjectName(now.feature))));
  const scope = `This is about ${listOf([...(types > 0 ? [counted(types, "type")] : []), ...[...others].slice(0, MOST_NAMED), ...(others.size > MOST_NAMED ? ["more"] : [])])}.`;
  const hasCosts = rest.some(({ shifts }) => shifts.some(({ column }) => column === "fair_cost"));
  const much = `${hasCosts ? `${exactPercent(SMALL_SHARE)} in a fair cost, or ` : ""}${rest.every(({ now }) => now.measure === WINS) ? `${inPoints(SMALL_SCORE)} of score` : `a lead that would add ${exactPercent(SMALL_SCORE)} to the score of an even game`}`;
  if (open.length === 0)
    return isAlike
      ? [finding("figure-change", `Nothing${other} moved: the figures are exactly as before.`, scope)]
      : [
          finding(
            "figure-change",
            `Nothing${other} moved by much.`,
            `${scope} The games rule out a change of ${much}.`,
          ),
        ];
  const evidence = `${scope} For ${someOf(open.map(labelOf), MOST_NAMED)}, the games don't rule out a change of ${much}.`;
  const isDoubted = open.some(({ old, now }) => old.isDoubted || now.isDoubted);
  // It takes two runs, which no one command plays.
  const advice = isDoubted
    ? "First follow the advice of the balance that gave no verdict."
    : "More games in both runs would narrow it down.";
  const headline = `Nothing${other} moved clearly, but these games could miss a change that matters.`;
  return [finding("figure-change", headline, evidence, { advice, sure: false })];
}

/** The verdicts that really changed, then the figures that did, and then what is no effect of the edit. */
export function pairAnswers(pairs: readonly JudgedPair[]): { leading: Answer[]; closing: Answer[] } {
  const realIn = (pair: JudgedPair): Shift[] => toldOf(pair).filter(({ verdict }) => verdict === "real");
  const clearnessOf = (pair: JudgedPair): number =>
    Math.max(0, ...pair.shifts.map(({ change }) => change.value ** 2 / change.variance));
  const ranked = pairs.toSorted((a, b) => clearnessOf(b) - clearnessOf(a));
  const withChange = (change: JudgedPair["change"]): JudgedPair[] => ranked.filter((pair) => pair.change === change);
  const leading = [
    ...withChange("real").map(verdictAnswer),
    ...ranked.flatMap((pair) =>
      pair.change === "real"
        ? []
        : realIn(pair)
            .slice(0, 1)
            .map((shift) => shiftAnswer(pair, shift)),
    ),
  ];
  const rest = pairs.filter((pair) => pair.change !== "real" && toldOf(pair).length > 0 && realIn(pair).length === 0);
  const closing = [
    ...groupAnswers(
      withChange("judged otherwise"),
      "the two runs didn't judge alike",
      "To see what your change did, run both tables with the same agent, limits and release.",
    ),
    ...groupAnswers(
      withChange("noise"),
      "that may be chance",
      "Don't take it for an effect of your change. Near a limit, or on few games, a verdict can go either way.",
    ),
    ...restAnswers(rest, leading.length === 0),
  ];
  return { leading, closing };
}

const METHODS = {
  priced: "by their costs",
  tiered: "by their tiers",
  equal: "by dealing them as equals",
  forbidden: "by forbidding each",
  seats: "",
};

/** How the two runs judged differently, if they did. */
export function judgingAnswers(pairs: readonly Pair[]): Answer[] {
  const ways = pairs.flatMap(({ old, now, hasSameRules, oldJudge = old.agent }) => [
    ...(oldJudge === now.agent ? [] : [`The agent was ${oldJudge}, and is now ${now.agent}.`]),
    ...(oldJudge === old.agent ? [] : [`Both runs have figures of ${now.agent}, so those are compared.`]),
    ...(old.measure.column === now.measure.column
      ? []
      : [`Verdicts went by the ${old.measure.words.noun}, and now by the ${now.measure.words.noun}.`]),
    ...(hasSameRules ? [] : ["One is of an earlier release, which had other rules for its verdicts."]),
    ...(old.method === now.method
      ? Object.entries(now.limits)
          .filter(([key, limit]) => old.limits[key] !== limit)
          .map(([key, limit]) => `The limit --${kebabCase(key)} was ${old.limits[key]}, and is now ${limit}.`)
      : [
          `Types were judged ${METHODS[old.method]}, and now ${METHODS[now.method]}. Figures that only one way has aren't compared.`,
        ]),
  ]);
  if (ways.length === 0) return [];
  return [finding("config-change", "The two runs didn't judge in the same way.", [...new Set(ways)].join(" "))];
}

/** What only one side has. */
export function loneAnswers(what: string, added: readonly string[], removed: readonly string[]): Answer[] {
  const parts = [
    { verb: "added", names: added },
    { verb: "removed", names: removed },
  ].filter(({ names }) => names.length > 0);
  if (parts.length === 0) return [];
  const headline = `You ${listOf(parts.map(({ verb, names }) => `${verb} ${counted(names.length, what)}`))}.`;
  const evidence = parts.map(({ verb, names }) => `${capitalised(verb)}: ${someOf(names, MOST_NAMED)}.`);
  return [finding("config-change", headline, evidence.join(" "))];
}

/** A new price can move all other types, by way of the income. */
export function incomeAnswers(before: Result, after: Result): Answer[] {
  if (![before, after].every(({ game }) => isLanes(game))) return [];
  const [old, now] = [before, after].map((result) => judgedConfig(result).rules as LanesRules);
  const change = incomeChange(old, now);
  const headline = "The income that we assume moved with the prices, which may change the worth of any type.";
  return change ? [finding("config-change", headline, `It went ${change}.`, { advice: KEEP_INCOME })] : [];
}
