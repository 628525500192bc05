import { figureInWords, noVerdict, playMore, valueOfColumn } from "../../engine/answers.js";
import { rareEventsNote } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { decimalsFor, plainNumber, withInterval } from "../../output/numbers.js";
import { capitalised, columnInWords, pathInWords, roughly, under } from "../../output/words.js";
import { isRate } from "../../runner/tally/figures.js";
import type { Estimate } from "../../stats/intervals.js";
import { gridOf } from "../../stats/optimiser/space.js";
import { counted, listOf } from "../../util/text.js";
import { nameOf } from "../balance/features.js";
import { changesInWords, inBudget } from "./changes.js";
import type { Search } from "./goal.js";
import type { Mark, Sighting, TargetVerdict } from "./marks.js";

/** How the found setting did at one mark, on fresh games. */
export interface Shot extends Sighting {
  readonly mark: Mark;
  readonly before: Estimate;
  readonly verdict: TargetVerdict;
  readonly gamesNeeded: number;
  /** How far off it is, and how far it may be, in the figure that the optimiser follows. */
  readonly miss: number;
  readonly slack: number;
}

/** Why the `j`th mark was missed, by what the fit says of the parameter that moves it most. */
function causeOfMiss({ miss, slack }: Shot, j: number, { parameters, best, landscape, budget }: Search): string {
  const profiles = parameters.map((parameter, d) => {
    const shifts = gridOf(parameter, 20).map((coordinate) => ({
      coordinate,
      ...landscape.change(best, best.with(d, coordinate)),
    }));
    const misses = shifts.map(({ figures }) => Math.abs(miss + figures[j]));
    const [least, most] = [Math.min, Math.max].map((pick) => pick(...shifts.map(({ figures }) => figures[j])));
    const at = misses.indexOf(Math.min(...misses));
    return {
      parameter,
      sway: most - least,
      nearest: misses[at],
      coordinate: shifts[at].coordinate,
      isAtEnd: at === 0 || at === shifts.length - 1,
    };
  });
  const { parameter, sway, nearest, coordinate, isAtEnd } = profiles.reduce((a, b) => (b.sway > a.sway ? b : a));
  const what = pathInWords(parameter.dotted);
  const value = parameter.shown(parameter.valueAt(coordinate));
  if (nearest <= slack)
    return `The search was too noisy, or another target pulls the other way: ${what} at about ${value} should come nearer. Try a tune.budget of ${roughly(4 * budget)}.`;
  if (isAtEnd && !parameter.choices && sway > slack)
    return `It is out of reach even with ${what} at the end of its range, ${value}. Widen that range, or add a parameter.`;
  return "No value of any one parameter comes near it. Add a parameter, or widen the tolerance.";
}

function factOf({ mark, shown, tolerance, judged, verdict }: Shot): string {
  const { column, value, feature } = mark;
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
  return `${figureInWords(column, valueOfColumn(column, shown.value, decimals), mark)}, for a target of ${valueOfColumn(column, value, 6)}`;
}

function shotAnswer(shot: Shot, j: number, search: Search): Answer {
  const { mark, before, shown, tolerance, games, doubt, verdict, gamesNeeded } = shot;
  const { variant, column, value, feature, agent, opponent } = mark;
  if (doubt)
    return noVerdict(
      variant,
      feature ? nameOf(feature) : `the ${columnInWords(column)} of ${agent} against ${opponent}`,
      inBudget(doubt, search),
    );
  const decimals = decimalsFor(shown);
  const rare = verdict === "met" && column.endsWith("_mean") ? `; ${rareEventsNote(games)}` : "";
  const from = Number.isNaN(before.value) ? "" : ` and was ${withInterval(before, decimals)}`;
  return {
    headline: under(variant, `${capitalised(verdict)}: ${factOf(shot)}.`),
    advice:
      verdict === "met"
        ? null
        : verdict === "missed"
          ? causeOfMiss(shot, j, search)
          : playMore(search.budget * Math.min(16, Math.max(2, gamesNeeded / games)), "tune.budget"),
    evidence: `Over ${counted(games, "fresh game")}, ${column} is ${withInterval(shown, decimals)}${from}, for a target of ${plainNumber(value)} ± ${plainNumber(tolerance)}${rare}.`,
    sure: verdict !== "unclear",
  };
}

const UNJUDGED = "Until then, don't rely on the values in tuned.json.";

/** How many targets are met and with which values, and then each one, misses first. */
export function targetAnswers(shots: readonly Shot[], search: Search): Answer[] {
  const rank = ({ verdict }: Shot): number => ["missed", "unclear", "met"].indexOf(verdict);
  const each = [...shots.keys()]
    .sort((a, b) => rank(shots[a]) - rank(shots[b]))
    .map((j) => shotAnswer(shots[j], j, search));
  const isUnjudged = shots.every(({ doubt }) => doubt);
  const withChanges = (answer: Answer): Answer => ({
    ...answer,
    advice: (isUnjudged ? [answer.advice ?? each[0].advice, UNJUDGED] : [changesInWords(search), answer.advice])
      .filter(Boolean)
      .join(" "),
  });
  if (shots.length === 1) return [withChanges(each[0])];
  const counts = (["met", "missed", "unclear"] as const)
    .map((kind) => [shots.filter(({ verdict }) => verdict === kind).length, kind] as const)
    .filter(([count]) => count > 0);
  const parts = counts.map(([count, kind]) => `${count} ${count > 1 ? "are" : "is"} ${kind}`);
  const headline =
    counts.length === 1
      ? `All ${shots.length} targets are ${counts[0][1]}.`
      : `Of ${shots.length} targets, ${listOf(parts)}.`;
  const open = each.find(({ sure }) => !sure);
  const evidence = `Judged on ${counted(shots[0].games, "fresh game")} for each.`;
  return [withChanges({ headline, advice: open?.advice ?? null, evidence, sure: !open }), ...each];
}
