import { isDeepStrictEqual } from "node:util";
import { cellOf } from "../../config/variants.js";
import { playMore } from "../../engine/answers.js";
import type { Doubt } from "../../engine/evidence.js";
import { plainNumber } from "../../output/numbers.js";
import { pathInWords } from "../../output/words.js";
import { listOf } from "../../util/text.js";
import type { Search } from "./goal.js";

/** "Change counter weight from 1 to 6. …" */
export function changesInWords({ parameters, best }: Search): string {
  const shown = (value: unknown): string => (typeof value === "number" ? plainNumber(value) : String(cellOf(value)));
  const changes = parameters.flatMap(({ dotted, start, valueAt }, d) =>
    isDeepStrictEqual(start, valueAt(best[d]))
      ? []
      : `${pathInWords(dotted)}${start === undefined ? "" : ` from ${shown(start)}`} to ${shown(valueAt(best[d]))}`,
  );
  return changes.length === 0
    ? "tuned.json keeps your values."
    : `Change ${listOf(changes)}. tuned.json has ${changes.length > 1 ? "these values" : "this value"}.`;
}

/** A doubt whose cure, if that is more games, is put as a larger budget. */
export function inBudget(doubt: Doubt, { budget }: Search): Doubt {
  return doubt.kind === "few" ? { ...doubt, cure: playMore(10 * budget, "tune.budget") } : doubt;
}
