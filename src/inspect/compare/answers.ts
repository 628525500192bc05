import { leadUnit, WINS } from "../../runner/tally/measure.js";
import type { Change } from "./changes.js";
import type { Difference } from "../../util/json.js";
import { figureInWords, firstFew, moreGames, NO_ADVICE, NO_RERUN, noVerdict } from "../../engine/answers.js";
import { amongTests, gamesToSettle, isSmall } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { decimalsFor, fixed, signed, withInterval } from "../../output/numbers.js";
import {
  capitalised,
  columnInWords,
  pathInWords,
  pointsWithInterval,
  scoreInWords,
  seated,
  under,
} from "../../output/words.js";
import { isRate, seatColumn } from "../../runner/tally/figures.js";
import { counted, listOf, quoted } from "../../util/text.js";
import { isTest, type Judged } from "./verdicts.js";

function note(kind: Answer["kind"], headline: string, evidence: string): Answer {
  return { kind, headline, ...NO_ADVICE, evidence, sure: true };
}

const isPlain = (value: unknown): boolean => ["string", "number", "boolean"].includes(typeof value);

/** "rounds from 10 to 12". A digest of code would tell a reader nothing. */
function differenceInWords({ path, before, after, isOrder }: Difference): string {
  if (path[0] === "content of" || path[0] === "code of") return `the ${path.join(" ")}`;
  const what = pathInWords(path.join("."));
  if (isOrder) return `the order of ${what}`;
  const show = (value: unknown): string =>
    isPlain(value) ? String(value) : value === undefined ? "nothing" : quoted(value);
  return `${what} from ${show(before)} to ${show(after)}`;
}

export function changeAnswer(differences: readonly Difference[], method: string): Answer {
  const inWords = differences.map(differenceInWords);
  const named =
    listOf(inWords).split(" ").length <= 22 &&
    differences.every(({ before, after }) => isPlain(before) && isPlain(after));
  const headline =
    differences.length === 0
      ? "The two configs are the same."
      : `You changed ${named ? listOf(inWords) : counted(differences.length, "setting")}.`;
  const list = named ? "" : `${capitalised(firstFew(inWords, 20, "of these").join("; "))}. `;
  return note("config-change", headline, list + method);
}

/** As the findings and the table both show it. */
export function changeInWords({ column, old, now, change }: Change): Record<"old" | "new" | "change", string> {
  if (isRate(column))
    return { old: scoreInWords(old), new: scoreInWords(now), change: pointsWithInterval(change, true) };
  const decimals = Math.min(4, decimalsFor(change));
  return { old: fixed(old, decimals), new: fixed(now, decimals), change: withInterval(change, decimals, signed) };
}

function figureAnswer(judged: Judged): Answer {
  const { of, column, change, verdict, doubt, tests } = judged;
  if (doubt && verdict !== "same")
    return noVerdict(of.variant, `${seated(of.agent, of.swapSeats)} against ${of.opponent}`, doubt);
  const shown = changeInWords(judged);
  const measure = column === of.measure.column ? of.measure : WINS;
  // Only a rate, or the lead that the games go by, has a size that is too small to matter.
  const hasScale = isRate(column) || measure !== WINS;
  const isSlight = hasScale && isSmall(change, measure);
  const sure = verdict === "real" || isSlight || (verdict === "same" && !hasScale);
  const unit = measure.points === undefined ? "" : ` ${leadUnit(measure.points)}`;
  const said =
    verdict === "real"
      ? `a real ${change.value > 0 ? "rise" : "fall"} from ${shown.old}`
      : verdict === "same"
        ? "as before"
        : isSlight
          ? `about the same as ${shown.old} before`
          : `from ${shown.old}, which may be chance`;
  const needed = hasScale ? gamesToSettle(amongTests(change, tests), of.games, measure) : Infinity;
  // It takes two runs, which no one command plays.
  const { advice } = moreGames(needed, of.games, NO_RERUN);
  return {
    kind: "figure-change",
    headline: under(of.variant, `Now ${figureInWords(column, shown.new + unit, of)}, ${said}.`),
    advice: sure ? null : `${advice} Play that many in both runs.`,
    next: null,
    evidence: `The ${columnInWords(column)} changed by ${shown.change}${unit}, over ${counted(of.games, "game")}.`,
    sure,
  };
}

/** What matters most where an agent plays itself, or alone. */
const selfPlayColumns = (seats: number): string[] =>
  seats === 1 ? ["first_place_rate", "own_score_mean"] : [seats === 2 ? "first_seat_score" : seatColumn(0)];

/** What was changed, the score against every opponent, and then the other figures: real changes, and the rest. */
export function* comparisonAnswers(
  judged: Iterable<Judged>,
  differences: readonly Difference[],
  method: string,
  lone: readonly string[],
): Generator<Answer> {
  const isMain = ({ of, column }: Judged): boolean =>
    of.agent === of.opponent ? selfPlayColumns(of.seats).includes(column) : column === of.measure.column;
  yield changeAnswer(differences, method);
  for (const column of ["score", "margin_mean", ...[2, 1, 3].flatMap(selfPlayColumns)])
    for (const each of judged) if (each.column === column && isMain(each)) yield figureAnswer(each);
  if (lone.length > 0)
    yield note("config-change", "Some matchups are in only one of the two runs, and aren't compared.", lone.join("\n"));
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
      "figure-change",
      `${capitalised(counted(noise, "other figure"))} moved by no more than chance would explain.`,
      `In one matchup or another: ${listOf([...noisy])}. That allows for the many figures looked at.`,
    );
}
