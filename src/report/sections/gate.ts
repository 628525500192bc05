import { type Cell, intervalIn, type Row } from "../../contract/table.js";
import { plainNumber } from "../../output/numbers.js";
import { capitalised, columnInWords } from "../../output/words.js";
import type { Result } from "../../store/result.js";
import { counted, grouped } from "../../util/text.js";
import { chip, grid } from "../charts/figure.js";
import { intervalChart } from "../charts/intervals.js";
import { lineChart } from "../charts/lines.js";
import type { Mark } from "../charts/scale.js";
import { toneOf } from "../charts/verdicts.js";
import { type Content, Html, markup } from "../html.js";
import { firstOf, type Pictures, rowsIn, unitOf } from "./reading.js";

const MOST_OTHERS = 24;
const ORDER = ["fail", "undecided", "pass"];

/** A check's figure beside its limits. The first release stored no limits. */
function gauge(row: Row): Html {
  const { name, verdict, measure, min, max, games, certainty = 0.95 } = row;
  const unit = String(measure).startsWith("score ") ? "percent" : unitOf(measure);
  const limit = (at: Cell | undefined, words: string): Mark[] =>
    typeof at === "number"
      ? [
          {
            at,
            label: `${words} ${unit === "percent" ? `${plainNumber(Number((100 * at).toPrecision(12)))}%` : plainNumber(at)}`,
          },
        ]
      : [];
  const label = columnInWords(String(measure)).replace(" elo", " Elo").replace("unit:", "");
  return intervalChart(
    String(name),
    [{ label, ...intervalIn(row, "estimate"), tag: String(verdict), tone: toneOf(verdict) }],
    {
      measure: "",
      unit,
      marks: [...limit(min, "limit: at least"), ...limit(max, "limit: at most")],
      note: `After ${counted(Number(games), "game")}. Such an interval holds ${plainNumber(Number((100 * Number(certainty)).toPrecision(6)))}% of the time.`,
    },
  );
}

function pathOf(result: Result, { check, name, verdict }: Row): Content {
  const rows = rowsIn(result, "path", { check });
  if (rows.length === 0) return false;
  const [{ lower_bound, upper_bound, measure, value_low, value_high }] = rows;
  const hasBand = value_low !== value_high;
  // The first intervals are so wide that they would flatten all the rest.
  const shown = hasBand ? rows.filter(({ games }) => Number(games) >= Number(rows[rows.length - 1].games) / 12) : rows;
  const vertices = shown.map((row) => ({
    x: Number(row.games),
    y: Number(row.value),
    ...(hasBand && intervalIn(row, "value")),
  }));
  const levels = [lower_bound, upper_bound].flatMap((at, i) =>
    typeof at === "number" ? { at, label: hasBand ? "limit" : i === 0 ? "it fails here" : "it passes here" } : [],
  );
  return lineChart(`${capitalised(String(verdict))}: ${name}`, [hasBand ? vertices : [{ x: 0, y: 0 }, ...vertices]], {
    x: "games",
    y: !hasBand
      ? "weight of the evidence"
      : columnInWords(String(measure)).replace(" elo", " Elo").replace("unit:", ""),
    unit: String(measure).startsWith("score ") ? "percent" : unitOf(measure),
    levels,
    note: hasBand ? "The band is the interval. The first games are left out, as it is too wide there." : undefined,
  });
}

export function gatePictures(result: Result): Pictures {
  const checks = rowsIn(result, "checks").sort(
    (a, b) => ORDER.indexOf(String(a.verdict)) - ORDER.indexOf(String(b.verdict)),
  );
  const failures = checks.filter(({ verdict }) => verdict === "fail").length;
  const [first, ...others] = firstOf(failures + MOST_OTHERS, checks, gauge);
  const counts = ORDER.map((kind) => [kind, checks.filter(({ verdict }) => verdict === kind).length] as const);
  const tally = counts.map(([kind, count]) => count > 0 && markup`${chip(`${grouped(count)} ${kind}`, toneOf(kind))} `);
  const notes = (parts: readonly Content[]): Content[] => [grid(parts.slice(0, -1)), parts.at(-1)];
  return {
    lead: [markup`<p class="tally">${tally}</p>`, first],
    sections: [
      ["The other checks", notes(others)],
      ["How each check came to its verdict", notes(firstOf(MOST_OTHERS, checks, (check) => pathOf(result, check)))],
    ],
  };
}
