import { isDeepStrictEqual } from "node:util";
import type { ZodType } from "zod";
import { isObject, type JsonObject } from "../../util/json.js";
import { type Checked, validate } from "../schema/validate.js";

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
  try {
    const data: unknown = JSON.parse(JSON.stringify(checked.value));
    if (isObject(data) && isDeepStrictEqual(schema.safeParse(data).data, checked.value))
      return { ...checked, value: data };
  } catch {
    // Not even JSON.
  }
  return { ...checked, value: input as JsonObject };
}
