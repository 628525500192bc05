import { intervalIn, type Row } from "../../contract/table.js";
import { percent, plainNumber } from "../../output/numbers.js";
import { inPoints } from "../../output/words.js";
import { scoreAt } from "../../stats/elo.js";
import type { Result } from "../../store/result.js";
import { counted, grouped } from "../../util/text.js";
import { chip, grid } from "../charts/figure.js";
import { intervalChart } from "../charts/intervals.js";
import { lineChart } from "../charts/lines.js";
import type { Mark, Unit } from "../charts/scale.js";
import { isBad, toneOf } from "../charts/verdicts.js";
import { type Content, type Html, markup } from "../html.js";
import { firstOf, isSolitaire, labelled, matchupIn, measureInWords, type Pictures, rowsIn, unitOf } from "./reading.js";

const MOST_DRAWN = 24;
const VERDICTS = { fail: "Failed", undecided: "Undecided", pass: "Passed" };

/** A row of checks.csv, as it is drawn. */
interface Check {
  readonly row: Row;
  readonly title: string;
  readonly measure: string;
  readonly unit: Unit;
  readonly marks: readonly Mark[];
  /** From the table's unit to the chart's. */
  convert(value: number): number;
}

const inPercent = (rate: number): string => `${plainNumber(Number((100 * rate).toPrecision(6)))}%`;

/** How a figure of a dealt type is written. */
export const unitOfFigure = (figure: unknown): Unit =>
  figure === "worth" || figure === "strength" ? "points" : "number";

/** The first release stored no limits. */
function limitsOf({ min, max }: Row, unit: Unit, convert: Check["convert"]): Mark[] {
  const limits = [min, max].filter((limit) => typeof limit === "number").map(convert);
  const words = limits.length === 2 ? "from" : typeof min === "number" ? "at least" : "at most";
  const shown = unit === "percent" ? inPercent : unit === "points" ? (limit: number) => inPoints(limit) : plainNumber;
  const label = `limit: ${words} ${limits.map(shown).join(" to ")}`;
  return limits.map((at) => ({ at, label }));
}

function checkOf({ config, variants }: Result, row: Row): Check {
  const checks = config.gate?.checks ?? [];
  const check = checks[(Number(row.check) - 1) % checks.length];
  // The findings give a rating as a score.
  const isRating = check.type === "sprt" || (check.type === "range" && check.column === "elo");
  const isUseless = check.type === "balance" && !row.figure && row.max === check.useless;
  const convert = isRating ? scoreAt : Number;
  const unit = isRating || isUseless ? "percent" : row.figure ? unitOfFigure(row.figure) : unitOf(row.measure);
  const measure = isRating ? "score" : measureInWords(row.measure);
  const marks: Mark[] =
    check.type === "sprt"
      ? [
          { at: scoreAt(check.elo1), label: `should reach ${percent(scoreAt(check.elo1))}`, tone: "good" },
          { at: scoreAt(check.elo0), label: `${percent(scoreAt(check.elo0))} is too weak`, tone: "bad" },
        ]
      : limitsOf(row, unit, convert);

  const isHigh = typeof row.max === "number" && Number(row.estimate) >= row.max;
  const subject =
    check.type === "balance"
      ? `the unit types, for ${check.agent}`
      : `${measure} for ${matchupIn(row, config.swapSeats, isSolitaire({ variants }))}`;
  const failure = row.figure
    ? `${row.unit} is too ${isHigh ? "strong" : "weak"} for ${check.agent}`
    : check.type === "balance"
      ? `a unit type is ${isUseless ? "useless" : "far too strong"} for ${check.agent}`
      : `${subject} is too ${isHigh ? "high" : "low"}`;
  const verdict = VERDICTS[row.verdict as keyof typeof VERDICTS];
  const title = labelled(row, `${verdict}${check.name ? ` “${check.name}”` : ""}: ${isBad(row) ? failure : subject}`);
  return { row, title, measure, unit, marks, convert };
}

/** A check's figure beside its limits. */
function gauge({ row, title, measure, unit, marks, convert }: Check): Html {
  const { verdict, games, certainty = 0.95 } = row;
  const { value, low, high } = intervalIn(row, "estimate");
  const item = { label: measure, value: convert(value), low: convert(low), high: convert(high), tone: toneOf(verdict) };
  const note = `After ${counted(Number(games), "game")}. Such an interval holds ${inPercent(Number(certainty))} of the time.`;
  return intervalChart(title, [item], { measure: "", unit, marks, note });
}

function pathOf(result: Result, { row, title, measure, unit, marks, convert }: Check): Content {
  const path = rowsIn(result, "path", { check: row.check });
  if (path.length === 0) return false;
  if (row.type === "sprt" || row.type === "baseline") {
    const vertices = path.map(({ games, value }) => ({ x: Number(games), y: Number(value) }));
    const levels: Mark[] = [
      { at: Number(path[0].lower_bound), label: "it fails here", tone: "bad" },
      { at: Number(path[0].upper_bound), label: "it passes here", tone: "good" },
    ];
    return lineChart(title, [[{ x: 0, y: 0 }, ...vertices]], { x: "games", y: "weight of the evidence", levels });
  }
  const vertices = path
    // A balance check has two measures, and only the one that decided it is drawn.
    .filter(({ upper_bound }) => row.type !== "balance" || upper_bound === (row.max ?? upper_bound))
    // The first intervals are so wide that they would flatten all the rest.
    .filter(({ games }) => Number(games) >= Number(row.games) / 12)
    .map((look) => {
      const { value, low, high } = intervalIn(look, "value");
      return { x: Number(look.games), y: convert(value), low: convert(low), high: convert(high) };
    });
  const note = "The band is the interval. The first games are left out, as it is too wide there.";
  return vertices.length > 1 && lineChart(title, [vertices], { x: "games", y: measure, unit, levels: marks, note });
}

export function gatePictures(result: Result): Pictures {
  const groups = Object.keys(VERDICTS).map((verdict) => rowsIn(result, "checks", { verdict }));
  const checks = groups.flat().map((row) => checkOf(result, row));
  const drawn = (draw: (check: Check) => Content): Content[] =>
    firstOf(MOST_DRAWN, checks, draw, ({ row }) => isBad(row));
  const [first, ...others] = drawn(gauge);
  const counts = groups
    .filter((rows) => rows.length > 0)
    .map((rows) => markup`${chip(`${grouped(rows.length)} ${rows[0].verdict}`, toneOf(rows[0].verdict))} `);
  return {
    lead: [markup`<p>${counts}</p>`, first],
    sections: [
      ["The other checks", [grid(others)]],
      ["How each check came to its verdict", [grid(drawn((check) => pathOf(result, check)))]],
    ],
  };
}
