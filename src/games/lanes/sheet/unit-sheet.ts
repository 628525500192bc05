import type { Cell } from "../../../contract/table.js";
import { type JsonObject, member } from "../../../util/json.js";
import { folded, listOf, quoted, suggestion } from "../../../util/text.js";
import type { Sheet, SheetReading, SheetRule } from "../../tools/sheet.js";
const factorAgainst = (u: LanesRules["units"][string], e: string): number => u.against[e] ?? 1;
import type { LanesRules } from "../rules/schema.js";
import { SKIRMISH_STATS } from "../rules/unit-schema.js";
import { matrixIn, readList } from "./chart.js";
import { completed, furtherOf } from "./further.js";
import { BASIC, keyOf } from "./headers.js";
import { readTable } from "./table.js";

type Own = Readonly<Record<string, string>>;

/** In each row, the column that is each of name, hp and attack, or −1. A header that is also a type's name is that type's. */
function basicColumns({ rows }: Sheet, own: Own, isExact: boolean): number[][] {
  return rows.map((cells, row) => {
    const find = (key: string, isFree: (cell: string) => boolean): number => {
      const exact = key in own ? -1 : cells.findIndex((cell) => folded(cell) === key);
      return exact >= 0 || isExact ? exact : cells.findIndex((cell) => keyOf(cell, own) === key && isFree(cell));
    };
    const nameAt = find("name", () => true);
    const isNoType = (cell: string): boolean =>
      !rows.slice(row + 1).some((below) => folded(below[nameAt] ?? "") === folded(cell));
    return [nameAt, find("hp", isNoType), find("attack", isNoType)];
  });
}

function read(sheet: Sheet, own: Own): SheetReading | undefined {
  let found: number[][] = [];
  for (const isExact of [true, false]) {
    found = basicColumns(sheet, own, isExact);
    const top = found.findIndex((columns) => !columns.includes(-1));
    if (top < 0) continue;
    for (const [key, title] of Object.entries(own)) {
      if (!sheet.rows[top].some((cell) => keyOf(cell, own) === key))
        sheet.error(
          `there is no column ${quoted(title)} for ${key}; ${suggestion(title, sheet.rows[top].filter(Boolean))}`,
        );
    }
    return { value: readTable(sheet, { top, basic: found[top] }, own), rank: isExact ? 2 : 1 };
  }
  const counts = found.map((columns) => columns.filter((column) => column >= 0).length);
  const top = counts.reduce((best, count, row) => (count > counts[best] ? row : best), 0);
  // A header with one of the two stats lacks the other, and is no chart's.
  const matrix = matrixIn(sheet);
  const hasStat = (row: number): boolean => found[row]?.[1] >= 0 || found[row]?.[2] >= 0;
  const chart = hasStat(matrix?.top ?? top) ? undefined : matrix ? readTable(sheet, matrix, own) : readList(sheet);
  if (chart) return { value: chart, rank: 0 };
  const missing = BASIC.filter((_, i) => !(found[top]?.[i] >= 0));
  const lacks =
    missing.length < BASIC.length
      ? `; row ${top + 1} lacks ${missing.map((key) => (key in own ? quoted(own[key]) : key)).join(" and ")}`
      : "";
  sheet.error(
    `expected a header row with the columns name, hp and attack${lacks} (for other headers, see "columns" in docs/spreadsheets.md)`,
  );
  return undefined;
}

function configFor(units: JsonObject): ReturnType<SheetRule["configFor"]> {
  const stats = furtherOf(units).filter(({ key = "" }) => SKIRMISH_STATS.includes(key));
  const hasStats = Object.values(units).some((unit) => member(unit, "hp") !== undefined);
  const battle = stats.length > 0 ? "skirmish" : hasStats ? "duel" : "counter";
  const how = {
    duel: "the two front units of a lane strike each other until one falls",
    counter: "the unit with the higher factor wins unharmed",
    skirmish: `battles are skirmishes, which use ${listOf(stats.map(({ title }) => title))}`,
  }[battle];
  return {
    config: {
      rules: battle === "duel" ? {} : { battle },
      agents: { documented: { type: "documented" }, greedy: { type: "greedy" } },
      gate: { checks: [{ type: "balance", agent: "greedy" }] },
    },
    assumed: {
      headline: `We assumed that ${how}.`,
      advice: "To set your own rules, start a project from this sheet with `sparring init DIR --from SHEET`.",
      evidence: "All else is Lanes as docs/lanes.md has it, played by the documented AI and greedy.",
    },
  };
}

export const unitSheet: SheetRule = {
  read,
  lenient: { battle: "counter" },
  completed,
  configFor,
  write(value) {
    const units = Object.entries(value as LanesRules["units"]);
    const names = units.map(([name]) => name);
    const stats = [...new Set(units.flatMap(([, unit]) => Object.keys(unit)))].filter((key) => key !== "against");
    const cellOf = (stat: unknown): Cell =>
      stat === undefined ? null : typeof stat === "number" ? stat : String(stat);
    const rows = units.map(([name, unit]) => [
      name,
      ...stats.map((key) => cellOf(member(unit, key))),
      ...names.map((enemy) => factorAgainst(unit, enemy)),
    ]);
    return {
      columns: [
        "name",
        ...stats,
        ...names.map((name) => (["name", ...stats].includes(folded(name)) ? `against ${name}` : name)),
      ],
      rows,
    };
  },
};
