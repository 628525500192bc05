import { intervalCells, type Table, tableOf } from "../../contract/table.js";
import { WINS } from "../../runner/tally/measure.js";
import { Z95 } from "../../stats/intervals.js";
import { EQUALLY_GOOD } from "../../stats/optimiser/landscape.js";
import { gridOf } from "../../stats/optimiser/space.js";
import { listOf } from "../../util/text.js";
import type { SearchResult, Validation } from "./goal.js";

/** What each parameter does, with the others at their found values, as the fitted surfaces predict it. */
export function effectTables(
  { parameters, best, landscape }: SearchResult,
  { isAsGood, measure = WINS }: Validation,
  inScore: boolean,
  values: Readonly<Record<string, unknown>>,
): Table[] {
  const unit = inScore ? landscape.aim.scales[0] / measure.slope : 1;
  const profiles = parameters.map((parameter, d) => {
    const grid = [...new Set([...gridOf(parameter, 20), best[d]])].sort((a, b) => a - b);
    return grid.map((coordinate) => ({ coordinate, ...landscape.change(best, best.with(d, coordinate)) }));
  });

  const summaries = parameters.map(({ dotted, start, choices, valueAt, coordinateOf, shown }, d) => {
    const profile = profiles[d];
    const isGood = profile.map((shift, i) => profile[i].coordinate === best[d] || isAsGood(shift));
    const at = profile.findIndex(({ coordinate }) => coordinate === best[d]);
    const first = isGood.lastIndexOf(false, at) + 1;
    const beyond = [...isGood, false].indexOf(false, at);
    const good = (choices ? profile.filter((_, i) => isGood[i]) : [profile[first], profile[beyond - 1]]).map(
      ({ coordinate }) => shown(valueAt(coordinate)),
    );
    // Three standard errors, as twenty values are looked at.
    const matters = profile.some(({ value, error }) => value < -EQUALLY_GOOD && value < -3 * error);
    const isFlat = profile.every(({ value, error }, i) => isGood[i] && value - 2 * error >= -2 * EQUALLY_GOOD);
    // The search gives a value that makes no difference its start back. Where it didn't, that is in doubt.
    const isChanged = coordinateOf(start) !== undefined && values[dotted] !== start && coordinateOf(start) !== best[d];
    return {
      parameter: dotted,
      start: start === undefined ? null : shown(start),
      tuned: values[dotted] === undefined ? null : shown(values[dotted]),
      matters: matters ? "yes" : isFlat && !isChanged ? "no" : "unclear",
      largest_loss: -unit * Math.min(...profile.map(({ value }) => value)),
      good_from: choices ? null : good[0],
      good_to: choices ? null : good[1],
      good_values: choices ? listOf(good.map(String), "or") : null,
      best_tried: shown(valueAt(best[d])),
    };
  });

  const effects = parameters.flatMap(({ dotted, valueAt, shown }, d) =>
    profiles[d].map(({ coordinate, value, error }) => ({
      parameter: dotted,
      value: shown(valueAt(coordinate)),
      measure: inScore ? measure.series : "nearness to the targets",
      ...intervalCells("change", {
        value: unit * value,
        low: unit * (value - Z95 * error),
        high: unit * (value + Z95 * error),
      }),
    })),
  );
  return [
    tableOf("parameters", summaries, undefined, ["start", "tuned", "good_from", "good_to", "best_tried"]),
    tableOf("effects", effects, undefined, ["value"]),
  ];
}

/** The best setting after each generation, and what the fit then predicted for it. */
export function historyTable(
  { history, landscape, parameters }: SearchResult,
  inScore: boolean,
  { series, even, slope } = WINS,
): Table {
  const rows = history.map(({ games, best, predicted }, i) => ({
    generation: i + 1,
    games,
    ...(inScore
      ? { [`predicted_${series}`]: (predicted[0] - (0.5 - even)) / slope }
      : { predicted_distance: -landscape.aim.utility(predicted) }),
    ...Object.fromEntries(parameters.map(({ dotted, valueAt, shown }, d) => [dotted, shown(valueAt(best[d]))])),
  }));
  return tableOf("history", rows);
}
