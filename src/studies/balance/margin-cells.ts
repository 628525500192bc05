import { intervalCells, type Row } from "../../contract/table.js";
import { WINS } from "../../runner/tally/measure.js";
import type { Interval } from "../../stats/intervals.js";

/** Where a row's verdict goes by the margin: the lead, and the spread by which that counts as a score. */
export const marginCells = (column: string, lead: Interval | undefined, measure = WINS): Row =>
  measure.spread === undefined ? {} : { ...intervalCells(column, lead), margin_spread: measure.spread };
