// The columns of a sheet beyond name, hp, attack and the factors. Which of them count depends on the battle, which a
// variant may change. So they travel with the table, where neither JSON nor a schema sees them.
import type { z } from "zod";
import type { Problem } from "../../../contract/game.js";
import { type JsonObject, mapValues, member } from "../../../util/json.js";
import { folded, quoted } from "../../../util/text.js";
import type { Completed } from "../../tools/sheet.js";
import { rulesSchema } from "../rules/schema.js";
import { SKIRMISH_STATS } from "../rules/unit-schema.js";
import { BASIC } from "./headers.js";

export const FURTHER = Symbol("further columns");

export interface FurtherColumn {
  readonly title: string;
  readonly key?: string;
  /** Where it looks like a mistyped type's column: the error, unless a battle uses it. */
  readonly typo?: string;
  /** By type: its text, its number or why it is none, and where it is. */
  readonly cells: ReadonlyMap<
    string,
    { readonly text: string; readonly number: number | string; readonly place: string }
  >;
}

export const furtherOf = (units: unknown): readonly FurtherColumn[] =>
  (units as { [FURTHER]?: FurtherColumn[] } | undefined)?.[FURTHER] ?? [];

const TRUTHS: Readonly<Record<string, boolean>> = {
  true: true,
  yes: true,
  wahr: true,
  ja: true,
  false: false,
  no: false,
  falsch: false,
  nein: false,
};

/** The stats that a unit may have under these rules, beyond those that all have. */
function statsOf({ battle }: JsonObject, schema: z.ZodType): [string, z.ZodType][] {
  if (battle === undefined || battle === "duel" || battle === "counter") return [];
  const { shape } = (schema as typeof rulesSchema).shape.units.unwrap().valueType;
  return Object.entries(shape).filter(([key]) => !BASIC.includes(key) && key !== "against");
}

export function completed(rules: JsonObject, schema: z.ZodType): Completed {
  const further = furtherOf(rules.units);
  const leftOut = new Map(
    further.map(({ title, key = "" }) => [
      title,
      SKIRMISH_STATS.includes(key) ? 'set "battle" in the rules to "skirmish"' : undefined,
    ]),
  );
  const problems: Problem[] = [];
  if (further.length === 0) return { rules, leftOut, problems };
  const units = mapValues(rules.units as Record<string, JsonObject>, (unit) => ({ ...unit }));
  for (const [key, statSchema] of statsOf(rules, schema)) {
    const exact = further.filter(({ title }) => folded(title) === folded(key));
    const [column, twin] = exact.length > 0 ? exact : further.filter((each) => each.key === key);
    if (twin) problems.push({ path: ["units"], message: twinsInWords(key, column.title, twin.title) });
    leftOut.delete(column?.title);
    for (const [name, { text, number, place }] of column?.cells ?? []) {
      if (!Object.hasOwn(units, name) || key in units[name]) continue;
      const readings = [...(typeof number === "number" ? [number] : []), member(TRUTHS, folded(text)) ?? text, text];
      units[name][key] = readings.find((reading) => statSchema.safeParse(reading).success);
      const why = typeof number === "string" ? number : statSchema.safeParse(number).error?.issues[0].message;
      if (units[name][key] === undefined) problems.push({ path: ["units", name, key], message: `${place}: ${why}` });
    }
  }
  for (const { title, typo } of further)
    if (typo && leftOut.has(title)) problems.push({ path: ["units"], message: typo });
  return { rules: { ...rules, units }, leftOut, problems };
}

export const twinsInWords = (key: string, first: string, second: string): string =>
  `the columns ${quoted(first)} and ${quoted(second)} could both be ${key}; rename one, or choose with "columns"`;
