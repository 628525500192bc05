import { isDeepStrictEqual } from "node:util";
import type { CellChange } from "./splice.js";
import { keyOf, type Place } from "./formula-cells.js";
import { type EditedWorkbook, editedWorkbook, withoutResults } from "./workbook.js";

/** Each trial reads the whole workbook, so they are limited. Cells that are then still in doubt are taken to matter. */
const MOST_TRIALS = 64;

/**
 * Changes cells of a workbook, and gives up only those formulas that would then change what the games get. Some cells
 * are known to count. Any other counts if `meaningOf` a copy differs once that cell has no result.
 */
export async function withFormulasKept(
  bytes: Buffer,
  title: string,
  changes: readonly CellChange[],
  isKnownToCount: (place: Place) => boolean,
  meaningOf: (bytes: Buffer) => Promise<unknown>,
): Promise<EditedWorkbook> {
  const boldest = editedWorkbook(bytes, title, changes, isKnownToCount);
  if (boldest.outdated.length === 0) return boldest;
  const freeing = (places: readonly Place[]): EditedWorkbook => {
    const free = new Set(places.map(keyOf));
    return editedWorkbook(bytes, title, changes, (place) => !free.has(keyOf(place)));
  };
  const safest = freeing([]);
  const wanted = await meaningOf(safest.bytes);
  if (wanted === undefined) return safest;
  // By columns, which mostly count or don't as a whole.
  const open = [boldest.outdated.toSorted((a, b) => a.sheet.localeCompare(b.sheet) || a.column - b.column)];
  let free: Place[] = [];
  for (let trials = 0; trials < MOST_TRIALS && open.length > 0; trials++) {
    const [some] = open.splice(0, 1);
    const tried = [...free, ...some];
    if (isDeepStrictEqual(await meaningOf(withoutResults(safest.bytes, tried)), wanted)) free = tried;
    else if (some.length > 1) open.push(some.slice(0, some.length >> 1), some.slice(some.length >> 1));
  }
  return freeing(free);
}
