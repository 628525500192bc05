import { isDeepStrictEqual } from "node:util";
import { plainNumber } from "../../output/numbers.js";
import { pathInWords } from "../../output/words.js";
import { listOf } from "../../util/text.js";
import type { SearchResult } from "./goal.js";

/** "Change counter weight from 1 to 6. …" */
export function changesInWords({ parameters, best }: SearchResult): string {
  const changes = parameters.flatMap(({ dotted, start, valueAt, shown }, d) => {
    const said = (value: unknown): string => (typeof value === "number" ? plainNumber(value) : String(shown(value)));
    return isDeepStrictEqual(start, valueAt(best[d]))
      ? []
      : `${pathInWords(dotted)}${start === undefined ? "" : ` from ${said(start)}`} to ${said(valueAt(best[d]))}`;
  });
  return changes.length === 0
    ? "tuned.json keeps your values."
    : `Change ${listOf(changes)}. tuned.json has ${changes.length > 1 ? "these values" : "this value"}.`;
}
