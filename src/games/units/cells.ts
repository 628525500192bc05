// What a cell means to one key of a game's unit schema.
import type { z } from "zod";
import { Trouble } from "../../contract/sheet.js";
import { member } from "../../util/json.js";
import { folded, listOf, percentIn, quoted, typoHint } from "../../util/text.js";
import type { HeadedGrid } from "../lanes/sheet/grid.js";
import { saysPercent } from "../lanes/sheet/headers.js";
import type { StatColumn } from "../lanes/sheet/stat-columns.js";
import { itemsIn } from "../lanes/sheet/where.js";
import { TRUTHS } from "../lanes/sheet/words.js";

type Def = z.core.$ZodTypes["_zod"]["def"];

const MARKS: Readonly<Record<string, boolean>> = { ...TRUTHS, x: true, y: true, n: false, 1: true, 0: false };
const KINDS: Readonly<Record<string, string>> = { number: "a number", int: "a whole number", boolean: "yes or no" };

/** Of what a schema takes, under its defaults and transforms. */
function defOf(schema: z.core.$ZodType): Def {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if ("innerType" in def) return defOf(def.innerType);
  return def.type === "pipe" ? defOf(def.in) : def;
}

export const isNumeric = (schema: z.ZodType): boolean => defOf(schema).type === "number";

export const isOptional = (schema: z.ZodType): boolean => schema.safeParse(undefined).success;

function choicesOf(schema: z.core.$ZodType): unknown[] {
  const def = defOf(schema);
  if (def.type === "enum") return Object.values(def.entries);
  if (def.type === "literal") return def.values;
  if (def.type === "union") return def.options.flatMap(choicesOf);
  return def.type === "array" ? choicesOf(def.element) : [];
}

function expectationOf(issue: z.core.$ZodIssue): string | undefined {
  if (issue.code === "invalid_value") return listOf(issue.values.map(quoted), "or");
  if (issue.code === "invalid_type") return KINDS[issue.expected];
  if (issue.code === "too_small" && issue.origin === "number")
    return `${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`;
  if (issue.code === "too_big" && issue.origin === "number")
    return `${issue.inclusive ? "at most" : "less than"} ${issue.maximum}`;
  return undefined;
}

/** Gives a row's value for a key, or its `Trouble`; nothing where the schema's default is to stand. */
export function cellReader(grid: HeadedGrid, stat: StatColumn, schema: z.ZodType): (row: number) => unknown {
  const fits = (value: unknown): boolean => !(value instanceof Trouble) && schema.safeParse(value).success;
  const { type } = defOf(schema);
  const choices = choicesOf(schema);
  const choiceIn = (text: string): unknown => choices.find((choice) => folded(String(choice)) === folded(text));
  const [column] = stat.columns;
  const isFormula = stat.title !== grid.titles[column];
  const isShareInPercent = !isFormula && saysPercent(stat.title) && fits(0.5) && !fits(2);

  return (row) => {
    const read = stat.read(row);
    const text = isFormula ? String(read instanceof Trouble ? "" : (read ?? "")) : grid.text(row, column);
    const fault = isFormula ? undefined : grid.sheet.fault(row, column);
    if (fault) return new Trouble(fault, true);
    if (read === undefined) {
      // A choice may be called "none".
      const nothings = [choiceIn(grid.sheet.rows[row][column] ?? ""), undefined, null, false, "", []];
      const at = nothings.findIndex((each, i) => (i > 0 || each !== undefined) && fits(each));
      return at < 0 ? new Trouble("it is empty") : nothings[at];
    }
    const number = percentIn(text) ?? (isShareInPercent && typeof read === "number" ? read / 100 : read);
    const items = itemsIn(text).map((item) => choiceIn(item) ?? item);
    const numbers = itemsIn(text).map((item) => grid.sheet.parse(item));
    const readings = [choiceIn(text), number, text, member(MARKS, folded(text)), items, numbers];
    const value = readings.find((each) => each !== undefined && fits(each));
    if (value !== undefined) return value;
    if (type === "number" && number instanceof Trouble) return number;
    const tried = type === "number" ? number : type === "array" ? items : text;
    const [issue] = schema.safeParse(tried).error?.issues ?? [];
    const expected = expectationOf(issue);
    const why = expected
      ? `expected ${expected}, found ${quoted(type === "number" ? number : text)}${typoHint(text, choices.map(String))}`
      : `the game doesn't take ${quoted(text)}: ${issue.message}`;
    return new Trouble(why, type === "number");
  };
}
