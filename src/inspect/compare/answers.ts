import { figureInWords, firstFew, noVerdict, playMore, valueOfColumn } from "../../engine/answers.js";
import { gamesToSettle, SMALL_GAIN } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { decimalsFor, fixed, signed, withInterval } from "../../output/numbers.js";
import {
  capitalised,
  columnInWords,
  inPercent,
  pathInWords,
  seated,
  under,
  variantInWords,
} from "../../output/words.js";
import { isRate } from "../../runner/tally/figures.js";
import { placeOf } from "../../stats/intervals.js";
import { counted, listOf } from "../../util/text.js";
import { isTest, type Judged } from "./verdicts.js";

function changeAnswer(differences: readonly string[], method: string): Answer {
  const inWords = differences.map((line) =>
    line
      .replace(
        /^(.*?): (.*) → (.*)$/s,
        (_, dotted: string, old: string, now: string) => `${pathInWords(dotted)} from ${old} to ${now}`,
      )
      .replaceAll('"', ""),
  );
  const fits = (text: string): boolean => text.split(" ").length <= 22 && !/[[({]|\w\.[a-z]/i.test(text);
  const named = fits(listOf(inWords));
  const headline =
    differences.length === 0
      ? "The two configs are the same."
      : named
        ? `You changed ${listOf(inWords)}.`
        : `You changed ${counted(differences.length, "setting")}.`;
  return {
    headline,
    advice: null,
    evidence: [named ? "" : `${firstFew(differences, 20, "of these").join("; ")}.`, method].join(" ").trim(),
    sure: true,
  };
}

function figureAnswer({ of, column, old, now, change, verdict, doubt }: Judged): Answer {
  const variant = of.variant.split(" → ").map(variantInWords).join(" → ");
  if (doubt && verdict !== "same")
    return noVerdict(variant, `${seated(of.agent, of.swapSeats)} against ${of.opponent}`, doubt);
  const decimals = Math.min(4, decimalsFor(change));
  const digits = isRate(column) ? (inPercent(old) === inPercent(now) ? 3 : 2) : decimals;
  const [was, is] = [old, now].map((value) => valueOfColumn(column, value, digits));
  const isSmall = placeOf(change, -SMALL_GAIN, SMALL_GAIN) === "within";
  const sure = verdict === "real" || isSmall;
  const said =
    verdict === "real"
      ? `a real ${change.value > 0 ? "rise" : "fall"} from ${was}`
      : verdict === "same"
        ? "as before"
        : isSmall
          ? `about the same as ${was} before`
          : `from ${was}, which may be chance`;
  return {
    headline: under(variant, `Now ${figureInWords(column, is, of)}, ${said}.`),
    advice: sure ? null : `${playMore(Math.max(2 * of.games, gamesToSettle(change, of.games)))} Do so for both runs.`,
    evidence: `${column} went from ${fixed(old, decimals)} to ${fixed(now, decimals)}, by ${withInterval(change, decimals, signed)}, over ${counted(of.games, "game")}.`,
    sure,
  };
}

/** What was changed, the score against every opponent, and then the other figures: real changes, and the rest. */
export function* comparisonAnswers(
  judged: Iterable<Judged>,
  differences: readonly string[],
  method: string,
  lone: readonly string[],
): Generator<Answer> {
  const isMain = ({ of, column }: Judged): boolean =>
    column === (of.agent === of.opponent ? "first_seat_score" : "score");
  const note = (headline: string, evidence: string): Answer => ({ headline, advice: null, evidence, sure: true });
  yield changeAnswer(differences, method);
  for (const column of ["score", "first_seat_score"])
    for (const each of judged) if (each.column === column && isMain(each)) yield figureAnswer(each);
  if (lone.length > 0)
    yield note("Some matchups are in only one of the two runs, and aren't compared.", lone.join("\n"));
  const noisy = new Set<string>();
  let noise = 0;
  for (const each of judged) {
    if (isMain(each) || !isTest(each)) continue;
    if (each.verdict === "real") yield figureAnswer(each);
    if (each.verdict !== "noise") continue;
    noisy.add(columnInWords(each.column));
    noise++;
  }
  if (noise > 0)
    yield note(
      `${capitalised(counted(noise, "other figure"))} moved by no more than chance would explain.`,
      `In one matchup or another: ${listOf([...noisy])}. That allows for the many figures looked at.`,
    );
}
