import { InputError } from "../contract/errors.js";
import { SheetError } from "../contract/sheet.js";
import { withPlace } from "../plugins/place.js";
import type { Path } from "../util/json.js";
import type { Checked } from "./schema/validate.js";

/** Turns what a check throws, a plug-in's own code included, into a problem at `path`. A sheet's errors have their own places. */
export async function caught<T>(path: Path, check: () => Promise<Checked<T>>): Promise<Checked<T>> {
  try {
    return await check();
  } catch (error) {
    if (error instanceof SheetError) throw error;
    const lines = error instanceof InputError ? error.message.split("\n") : [withPlace(error)];
    return { value: undefined, problems: lines.map((message) => ({ path, message })) };
  }
}
