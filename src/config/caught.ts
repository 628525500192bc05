import { InputError } from "../contract/errors.js";
import type { Problem } from "../contract/game.js";
import { SheetError } from "../contract/sheet.js";
import { withPlace } from "../plugins/place.js";
import type { Path } from "../util/json.js";
import type { Checked } from "./schema/validate.js";

/** Problems that have their place already. */
class Placed extends Error {
  constructor(readonly problems: Problem[]) {
    super();
  }
}

function problemsOf(error: unknown, path: Path): Problem[] {
  if (error instanceof SheetError) throw error;
  if (error instanceof Placed) return error.problems;
  const lines = error instanceof InputError ? error.message.split("\n") : [withPlace(error)];
  return lines.map((message) => ({ path, message }));
}

/** Turns what a check throws, a plug-in's own code included, into a problem at `path`. A sheet's errors have their own places. */
export function caught<T>(path: Path, check: () => Promise<Checked<T>>): Promise<Checked<T>> {
  return check().catch((error: unknown) => ({ problems: problemsOf(error, path) }));
}

/** A step within `caught` whose failure is a problem at another path. */
export function placedAt<T>(path: Path, step: Promise<T>): Promise<T> {
  return step.catch((error: unknown) => Promise.reject(new Placed(problemsOf(error, path))));
}
