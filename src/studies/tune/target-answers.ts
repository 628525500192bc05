import {
  type Advice,
  figureInWords,
  finding,
  moreBudget,
  noSearchVerdict,
  sentences,
  valueOfColumn,
} from "../../engine/answers.js";
import { rareEventsNote } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { decimalsFor, plainNumber, withInterval } from "../../output/numbers.js";
import { capitalised, columnInWords, exactPercent, pathInWords, scoreWithInterval, under } from "../../output/words.js";
import { isRate } from "../../runner/tally/figures.js";
import type { Estimate } from "../../stats/intervals.js";
import { gridOf } from "../../stats/optimiser/space.js";
import { counted, listOf } from "../../util/text.js";
import { nameOf } from "../balance/features.js";
import { changesInWords, type SearchResult } from "./goal.js";
import type { Followed, TargetResult } from "./part.js";
import type { Measurement, Target, TargetVerdict } from "./targets.js";

/** All that is told of a figure that has a matchup of its own. */
interface Measured extends Measurement {
  readonly verdict: TargetVerdict;
  readonly followed: Followed;
  readonly target: Target;
  readonly before: Estimate;
  readonly gamesNeeded: number;
}

/** Why a target was missed, by what the fit says of the parameter that moves it most. */
export function causeOfMiss({ at: j, miss, slack, isCeiling }: Followed, search: SearchResult): Advice {
  const { parameters, best, landscape } = search;
  const profiles = parameters.map((parameter, d) => {
    const grid = gridOf(parameter, 20);
    const shifts = grid.map((coordinate) => landscape.change(best, best.with(d, coordinate)).figures[j]);
    return { parameter, grid, shifts, sway: Math.max(...shifts) - Math.min(...shifts) };
  });
  const { parameter, grid, shifts, sway } = profiles.reduce((a, b) => (b.sway > a.sway ? b : a));
  const misses = shifts.map((shift) => (isCeiling ? miss + shift : Math.abs(miss + shift)));
  const at = misses.indexOf(Math.min(...misses));
  const what = pathInWords(parameter.dotted);
  const value = parameter.shown(parameter.valueAt(grid[at]));
  if (misses[at] <= slack) {
    const { advice, next } = moreBudget(4, search);
    const cause = `The search was too noisy, or another target pulls the other way: ${what} at about ${value} should come nearer.`;
    return { advice: `${cause} ${advice}`, next };
  }
  const advice =
    (at === 0 || at === grid.length - 1) && !parameter.choices && sway > slack
      ? `It is out of reach even with ${what} at the end of its range, ${value}. Widen that range, or add a parameter.`
      : "No value of any one parameter comes near it. Add a parameter, or widen the tolerance.";
  return { advice, next: null };
}

function factOf({ target, shown, tolerance, judged, verdict }: Measured): string {
  const { column, value, feature } = target;
  if (feature !== undefined) {
    const more = shown.value > 0 ? "more" : "less";
    const how =
      judged?.verdict === "useless"
        ? `${verdict === "missed" ? "is" : "may be"} useless`
        : verdict === "met"
          ? "is missed about as much as the other types"
          : `${verdict === "missed" ? "is" : "may be"} missed too much ${more} than the other types`;
    return `${nameOf(feature)} ${how}`;
  }
  const decimals = Math.max(isRate(column) ? 3 : 1, decimalsFor(shown, value - tolerance, value + tolerance));
  return `${figureInWords(column, valueOfColumn(column, shown.value, decimals), target)}, for a target of ${valueOfColumn(column, value, 6)}`;
}

export function targetAnswer(result: Measured, search: SearchResult): Answer {
  const { target, before, shown, tolerance, games, doubt, verdict, gamesNeeded } = result;
  const { variant, column, value, feature, agent, opponent } = target;
  const subject = feature ? nameOf(feature) : `the ${columnInWords(column)} of ${agent} against ${opponent}`;
  if (doubt) return noSearchVerdict(variant, subject, doubt, search);
  const ranged = (figure: typeof shown): string =>
    isRate(column) ? scoreWithInterval(figure) : withInterval(figure, decimalsFor(shown));
  const exact = isRate(column) ? exactPercent : plainNumber;
  const rare = verdict === "met" && column.endsWith("_mean") ? `; ${rareEventsNote(games)}` : "";
  const from = Number.isNaN(before.value) ? "" : ` and was ${ranged(before)}`;
  const evidence = `Over ${counted(games, "fresh game")}, the ${column.endsWith("_mean") ? "average " : ""}${columnInWords(column)} is ${ranged(shown)}${from}, for a target of ${exact(value)} ± ${exact(tolerance)}${rare}.`;
  return finding("target", under(variant, `${capitalised(verdict)}: ${factOf(result)}.`), evidence, {
    ...(verdict === "missed" && causeOfMiss(result.followed, search)),
    ...(verdict === "unclear" && moreBudget(Math.min(16, Math.max(2, gamesNeeded / games)), search)),
    sure: verdict !== "unclear",
  });
}

/** How many targets are met and with which values, and then each one, misses first. */
export function targetAnswers(results: readonly TargetResult[], search: SearchResult): Answer[] {
  const rank = ({ verdict }: TargetResult): number => ["missed", "unclear", "met"].indexOf(verdict);
  const each = results.toSorted((a, b) => rank(a) - rank(b)).map((result) => result.answer(search));
  const isUnjudged = results.every(({ doubt }) => doubt);
  const caveat = `Until then, don't rely on the values ${search.out === undefined ? "found" : "in tuned.json"}.`;
  const withChanges = (answer: Answer): Answer => ({
    ...answer,
    advice: isUnjudged
      ? sentences(answer.advice ?? each[0].advice, caveat)
      : sentences(changesInWords(search), answer.advice),
  });
  if (results.length === 1) return [withChanges(each[0])];
  const counts = (["met", "missed", "unclear"] as const)
    .map((kind) => [results.filter(({ verdict }) => verdict === kind).length, kind] as const)
    .filter(([count]) => count > 0);
  const parts = counts.map(([count, kind]) => `${count} ${count > 1 ? "are" : "is"} ${kind}`);
  const headline =
    counts.length === 1
      ? `All ${results.length} targets are ${counts[0][1]}.`
      : `Of ${results.length} targets, ${listOf(parts)}.`;
  const open = each.find(({ sure }) => !sure);
  const evidence = `Judged on ${counted(results[0].games, "fresh game")} for each.`;
  return [withChanges(finding("targets", headline, evidence, open)), ...each];
}
