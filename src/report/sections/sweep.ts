import type { Cell } from "../../contract/table.js";
import { pathInWords, seated, under } from "../../output/words.js";
import { judgedBy, type Measure, seatsJudgedBy } from "../../runner/tally/measure.js";
import type { Interval } from "../../stats/intervals.js";
import type { PlayedMatchup, Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { heatMap, type Tiles } from "../charts/heat-map.js";
import { intervalChart } from "../charts/intervals.js";
import { lineChart } from "../charts/lines.js";
import type { Mark } from "../charts/scale.js";
import { toneOf } from "../charts/verdicts.js";
import type { Content } from "../html.js";
import { axisFor, cellText, extremesOf, firstOf, rowsIn } from "./reading.js";

/** One setting of a sweep, in one matchup. */
interface Setting {
  readonly values: readonly Cell[];
  readonly score: Interval;
  /** From sweep.csv, which has none for self-play, or in the first release's runs. */
  readonly verdict?: Cell;
}

const MOST_RANKED = 10;
const MOST_TILES = 2500;

/** For each matchup in its order, its settings: the first chart is the one that shows the answer best. */
export function sweepCharts(result: Result, played: readonly PlayedMatchup[]): Content[] {
  const variants = new Map(result.variants.map((variant) => [variant.name, variant]));
  const paths = Object.keys(result.variants[0].swept);
  const verdicts = new Map(
    rowsIn(result, "sweep").map((row) => [JSON.stringify([row.variant, row.agent, row.opponent]), row.verdict]),
  );
  const familyOf = ({ variant }: PlayedMatchup): string => variants.get(variant)?.family ?? "default";
  const groups = groupsOf(played, (each) => JSON.stringify([familyOf(each), each.agent, each.opponent]));
  return firstOf(8, groups, ([, matchups]) => {
    const [{ agent, opponent, tally }] = matchups;
    // It is seen from the side whose options are swept. Against itself an agent scores ½ whatever they are.
    const isTurned = agent !== opponent && paths.every((path) => path.startsWith(`agents.${opponent}.`));
    const who = isTurned ? opponent : agent;
    const whom = isTurned ? agent : opponent;
    const measure = (agent === opponent ? seatsJudgedBy : judgedBy)(matchups.map((each) => each.tally));
    const settings = matchups.map((each): Setting => {
      const score = agent === opponent ? measure.ofFirstSeat(each.tally) : measure.of(each.tally);
      return {
        values: Object.values(variants.get(each.variant)?.swept ?? {}),
        score: isTurned ? measure.opposite(score) : score,
        verdict: verdicts.get(JSON.stringify([each.variant, who, whom])),
      };
    });
    const subject =
      agent === opponent
        ? `Seat 1's ${measure.words.noun} when ${agent} plays itself`
        : `The ${measure.words.noun} of ${seated(who, tally.swapSeats, isTurned ? 2 : 1)} against ${whom}`;
    const names = paths.map((path) => pathInWords(path).replace(`${who}'s `, ""));
    const title = under(familyOf(matchups[0]), subject);
    const overview = overviewOf(title, names, settings, measure);
    // Without verdicts, the ranking would only repeat the overview.
    const isRanked = !overview || settings.some(({ verdict }) => verdict);
    return [isRanked && rankingOf(title, names, settings, measure), overview].filter(Boolean);
  }).flat();
}

const labelOf = (names: readonly string[], { values }: Setting): string =>
  names.map((name, i) => `${name} ${cellText(values[i])}`).join(", ");

function rankingOf(title: string, names: readonly string[], settings: readonly Setting[], measure: Measure): Content {
  const isClose = settings.some(({ verdict }) => verdict === "unclear");
  const tags: Record<string, string> = { best: isClose ? "best so far" : "best", unclear: "too close", worse: "worse" };
  const ranked = settings.toSorted(
    (a, b) => b.score.value - a.score.value || Number(b.verdict === "best") - Number(a.verdict === "best"),
  );
  const [shown, rest] = extremesOf(MOST_RANKED, ranked, ({ score }) => score.value);
  const items = shown.map((setting) => ({
    label: labelOf(names, setting),
    ...setting.score,
    tag: tags[String(setting.verdict)],
    tone: toneOf(setting.verdict),
  }));
  const method =
    ranked[0].verdict &&
    "Settings are compared on the same luck, so one can be worse although its bar overlaps the best's.";
  const note = [method, rest].filter(Boolean).join(" ");
  return intervalChart(title, items, { ...axisFor(measure), note });
}

/** A curve for one axis of numbers, and a map for two axes. */
function overviewOf(title: string, names: readonly string[], settings: readonly Setting[], measure: Measure): Content {
  const { measure: y, unit, marks: levels } = axisFor(measure);
  const best = settings.find(({ verdict }) => verdict === "best");
  const axes = names.map((_, i) => [...new Set(settings.map(({ values }) => values[i]))]);
  if (axes.length === 1 && axes[0].every((value) => typeof value === "number")) {
    const vertices = settings.map(({ values: [x], score }) => ({ ...score, x: Number(x), y: score.value }));
    const xs = vertices.map(({ x }) => x).sort((a, b) => a - b);
    const most = xs[xs.length - 1];
    const isLog = most >= 50 * xs[0] && xs[xs.length >> 1] < most / 5;
    const places: Mark[] = best
      ? [{ at: Number(best.values[0]), label: `the highest: ${labelOf(names, best)}`, tone: "good" }]
      : [];
    const note = "The band is the interval.";
    return lineChart(title, [vertices], { x: names[0], y, unit, isLog, levels, places, note });
  }
  if (axes.length === 2 && settings.length <= MOST_TILES) {
    // The longer axis goes down the page, where there is room for all of it.
    const down = axes[0].length >= axes[1].length ? 0 : 1;
    const across = 1 - down;
    const placeOf = ({ values }: Setting): [number, number] => [
      axes[down].indexOf(values[down]),
      axes[across].indexOf(values[across]),
    ];
    const scores = new Map(settings.map((setting) => [String(placeOf(setting)), setting.score.value]));
    const reach = settings.reduce((most, { score }) => Math.max(most, (score.high - score.low) / 2), 0);
    const tiles: Tiles = {
      rows: axes[down].map(cellText),
      columns: axes[across].map(cellText),
      titles: [names[down], names[across]],
      scoreAt: (row, column) => scores.get(`${row},${column}`),
      measure,
      best: best && placeOf(best),
    };
    return heatMap(title, tiles, `Each is good to about ${measure.words.size(reach)} either way.`);
  }
  return false;
}
