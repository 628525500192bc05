import type { Plan } from "../config/plan.js";
import type { Problem } from "../contract/game.js";
import { plainNumber } from "../output/numbers.js";
import { boundsOf, estimatedColumns, isRate } from "../runner/tally/figures.js";
import type { Path } from "../util/json.js";
import { quoted, suggestion } from "../util/text.js";

/** For a config that names a column of summary.csv, in the object at `path`. */
export function columnProblems({ game, config }: Plan, column: string, path: Path): Problem[] {
  const known = estimatedColumns(game, config.swapSeats);
  if (known.includes(column)) return [];
  const message = `${quoted(column)} is no rate, score, Elo or mean of summary.csv; ${suggestion(column, known)}`;
  return [{ path: [...path, "column"], message }];
}

/** Where a value can't be meant as it stands, and was probably typed in percent. */
function rangeInWords(column: string, value: number): string {
  const [least, most] = boundsOf(column);
  const range = most === Infinity ? `${column} is never below ${least}` : `${column} lies between ${least} and ${most}`;
  return isRate(column) && value > 1 && value <= 100
    ? `${range}; did you mean ${plainNumber(Number(`${value}e-2`))}, or "${value}%"?`
    : range;
}

/** For the limits of a check, in the object at `path`. */
export function limitProblems(
  { column, min, max }: { column: string; min?: number; max?: number },
  path: Path,
): Problem[] {
  const [least, most] = boundsOf(column);
  const limits = Object.entries({ min, max }).filter((entry): entry is [string, number] => entry[1] !== undefined);
  const beyond = limits.filter(([, limit]) => limit < least || limit > most);
  const problem = ([key, limit]: [string, number], what: string): Problem => ({
    path: [...path, key],
    message: `${what}, since ${rangeInWords(column, limit)}`,
  });
  const from = min ?? -Infinity;
  const to = max ?? Infinity;
  if (from >= most || to <= least)
    return [problem(from >= most ? ["min", from] : ["max", to], "this check can never pass")];
  if (from <= least && to >= most) return [problem(beyond.at(-1) ?? limits[0], "this check can never fail")];
  return beyond.map((limit) => ({ ...problem(limit, "this limit can never be broken"), warning: true }));
}

/** For a target of `tune`, in the object at `path`. */
export function targetProblems(
  { column, value, tolerance = 0 }: { column: string; value: number; tolerance?: number },
  path: Path,
): Problem[] {
  const [least, most] = boundsOf(column);
  if (value - tolerance <= least && value + tolerance >= most) {
    const message = `this target can never be missed, since ${rangeInWords(column, tolerance)}`;
    return [{ path: [...path, "tolerance"], message }];
  }
  if (value >= least && value <= most) return [];
  const warning = value + tolerance > least && value - tolerance < most;
  const message = `this target can never be ${warning ? "reached" : "met"}, since ${rangeInWords(column, value)}`;
  return [{ path: [...path, "value"], message, warning }];
}

/** The names of `intervalCells`, for a table that may have no rows. */
export const intervalColumns = (column: string): string[] => [column, `${column}_low`, `${column}_high`];
