import { type Cell, intervalIn, type Row } from "../../contract/table.js";
import { plainNumber } from "../../output/numbers.js";
import { inPoints, pathInWords, seated, under } from "../../output/words.js";
import { rateOf } from "../../runner/tally/figures.js";
import { complement, type Interval } from "../../stats/intervals.js";
import type { PlayedMatchup, Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { heatMap } from "../charts/heat-map.js";
import { type Estimated, intervalChart } from "../charts/intervals.js";
import { lineChart } from "../charts/lines.js";
import { toneOf } from "../charts/verdicts.js";
import type { Content } from "../html.js";
import { EVEN, extremesOf, firstOf, rowsIn } from "./reading.js";

/** One setting of a sweep, in one matchup. */
interface Setting {
  readonly values: readonly Cell[];
  readonly score: Interval;
  /** Its row of sweep.csv, which self-play and the first release's runs lack. */
  readonly standing?: Row;
}

const MOST_RANKED = 10;
const MOST_TILES = 2500;

const cellText = (cell: Cell): string => (typeof cell === "number" ? plainNumber(cell) : String(cell));

/** For each matchup, its settings: the first chart is the one that shows the answer best. */
export function sweepCharts(result: Result, played: readonly PlayedMatchup[]): Content[] {
  const variants = new Map(result.variants.map((variant) => [variant.name, variant]));
  const paths = Object.keys(result.variants[0].swept);
  const standings = new Map(
    rowsIn(result, "sweep").map((row) => [JSON.stringify([row.variant, row.agent, row.opponent]), row]),
  );
  const familyOf = ({ variant }: PlayedMatchup): string => variants.get(variant)?.family ?? "default";
  const groups = groupsOf(played, (each) => JSON.stringify([familyOf(each), each.agent, each.opponent])).sort(
    ([, [a]], [, [b]]) => Number(a.agent === a.opponent) - Number(b.agent === b.opponent),
  );
  return firstOf(8, groups, ([, matchups]) => {
    const [{ agent, opponent, tally }] = matchups;
    // It is seen from the side whose options are swept. Against itself an agent scores ½ whatever they are.
    const isTurned = agent !== opponent && paths.every((path) => path.startsWith(`agents.${opponent}.`));
    const [who, whom] = isTurned ? [opponent, agent] : [agent, opponent];
    const settings = matchups.map((each): Setting => {
      const score = rateOf(each.tally, agent === opponent ? "first_seat_score" : "score");
      return {
        values: Object.values(variants.get(each.variant)?.swept ?? {}),
        score: isTurned ? complement(score) : score,
        standing: standings.get(JSON.stringify([each.variant, who, whom])),
      };
    });
    const subject =
      agent === opponent
        ? `Seat 1's score when ${agent} plays itself`
        : `The score of ${seated(who, tally.swapSeats, isTurned ? 2 : 1)} against ${whom}`;
    const names = paths.map((path) => pathInWords(path).replace(`${who}'s `, ""));
    const overview = overviewOf(under(familyOf(matchups[0]), subject), names, settings, agent !== opponent);
    const ranking = rankingOf(
      under(familyOf(matchups[0]), `Each setting of ${who} beside the best, against ${whom}`),
      names,
      settings,
    );
    return [ranking, overview].filter(Boolean);
  }).flat();
}

const labelOf = (names: readonly string[], { values }: Setting): string =>
  names.map((name, i) => `${name} ${cellText(values[i])}`).join(", ");

/** On the same luck, differences show that the scores' own intervals would hide. */
function rankingOf(title: string, names: readonly string[], settings: readonly Setting[]): Content {
  const items = settings.flatMap((setting): Estimated[] => {
    if (!setting.standing) return [];
    const { value, low, high } = intervalIn(setting.standing, "behind_best");
    const { verdict } = setting.standing;
    const tag = verdict === "unclear" ? "too close to tell" : String(verdict);
    return [{ label: labelOf(names, setting), value: -value, low: -high, high: -low, tag, tone: toneOf(verdict) }];
  });
  const [shown, note] = extremesOf(
    MOST_RANKED,
    items.sort((a, b) => b.value - a.value),
    ({ value }) => value,
  );
  const marks = [{ at: 0, label: "as good as the best" }];
  return (
    items.length > 1 &&
    intervalChart(title, shown, {
      measure: "points of score beside the best, on the same luck",
      unit: "points",
      marks,
      note,
    })
  );
}

function overviewOf(title: string, names: readonly string[], settings: readonly Setting[], hasBest: boolean): Content {
  const best =
    settings.find(({ standing }) => standing?.verdict === "best") ??
    (hasBest && !settings[0].standing ? settings.reduce((a, b) => (b.score.value > a.score.value ? b : a)) : undefined);
  const axes = names.map((_, i) => [...new Set(settings.map(({ values }) => values[i]))]);
  if (axes.length === 1 && axes[0].every((value) => typeof value === "number")) {
    const vertices = settings.map(({ values: [x], score }) => ({
      x: Number(x),
      y: score.value,
      low: score.low,
      high: score.high,
    }));
    const [least, middle, most] = [0, vertices.length >> 1, vertices.length - 1].map(
      (i) => vertices.map(({ x }) => x).sort((a, b) => a - b)[i],
    );
    const places = best ? [{ at: Number(best.values[0]), label: `the best: ${labelOf(names, best)}` }] : [];
    const isLog = least > 0 && most >= 50 * least && middle < most / 5;
    return lineChart(title, [vertices], {
      x: names[0],
      y: "score",
      unit: "percent",
      isLog,
      levels: [EVEN],
      places,
      note: "The band is the interval.",
    });
  }
  if (axes.length === 2 && settings.length <= MOST_TILES) {
    // The longer axis goes down the page, where there is room for all of it.
    const [down, across] = axes[0].length >= axes[1].length ? [0, 1] : [1, 0];
    const placeOf = ({ values }: Setting): [number, number] => [
      axes[down].indexOf(values[down]),
      axes[across].indexOf(values[across]),
    ];
    const scores = new Map(settings.map((setting) => [String(placeOf(setting)), setting.score.value]));
    const reach = settings.reduce((most, { score }) => Math.max(most, (score.high - score.low) / 2), 0);
    return heatMap(title, `Each is good to about ${inPoints(reach)} either way.`, {
      rows: axes[down].map(cellText),
      columns: axes[across].map(cellText),
      titles: [names[down], names[across]],
      scoreAt: (row, column) => scores.get(`${row},${column}`),
      best: best && placeOf(best),
    });
  }
  const [shown, note] = extremesOf(40, settings, ({ score }) => score.value);
  const items = shown.map((each): Estimated => ({
    label: labelOf(names, each),
    ...each.score,
    ...(each === best && { tag: "best", tone: "good" }),
  }));
  return intervalChart(title, items, { measure: "score", unit: "percent", marks: [EVEN], note });
}
