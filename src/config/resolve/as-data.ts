import { isDeepStrictEqual } from "node:util";
import type { ZodType } from "zod";
import { isObject, type JsonObject } from "../../util/json.js";
import { type Checked, validate } from "../schema/validate.js";

/** A parsed value as plain JSON, if parsing that gives the same value again. */
export function asData(schema: ZodType, value: unknown): JsonObject | undefined {
  try {
    const data: unknown = JSON.parse(JSON.stringify(value));
    return isObject(data) && isDeepStrictEqual(schema.safeParse(data).data, value) ? data : undefined;
  } catch {
    // Not even JSON.
    return undefined;
  }
}

/**
 * Settings travel as JSON and are parsed again where the games are played. So where a plug-in's schema
 * transforms its input into something else, the input is kept.
 */
export function checkedAsData(
  schema: ZodType,
  input: unknown,
  foreign: boolean,
  alsoKnown?: string[],
): Checked<JsonObject> {
  const checked = validate(schema, input, alsoKnown) as Checked<JsonObject>;
  if (!foreign || checked.value === undefined) return checked;
  return { ...checked, value: asData(schema, checked.value) ?? (input as JsonObject) };
}
