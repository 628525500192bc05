import { InputError } from "../core/errors.js";
import type { Path } from "../core/json.js";
import { withPlace } from "./plugins.js";
import type { Checked } from "./validate.js";

/** Turns what a check throws, a plug-in's own code included, into a problem at `path`. */
export async function caught<T>(path: Path, check: () => Promise<Checked<T>>): Promise<Checked<T>> {
  try {
    return await check();
  } catch (error) {
    const lines = error instanceof InputError ? error.message.split("\n") : [withPlace(error)];
    return { value: undefined, problems: lines.map((message) => ({ path, message })) };
  }
}
