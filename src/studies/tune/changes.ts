import { isDeepStrictEqual } from "node:util";
import { playMore } from "../../engine/answers.js";
import type { Doubt } from "../../engine/evidence.js";
import { plainNumber } from "../../output/numbers.js";
import { pathInWords } from "../../output/words.js";
import { listOf } from "../../util/text.js";
import type { Search } from "./goal.js";

/** "Change counter weight from 1 to 6. …" */
export function changesInWords({ parameters, best }: Search): string {
  const changes = parameters.flatMap(({ dotted, start, valueAt, shown }, d) => {
    const said = (value: unknown): string => (typeof value === "number" ? plainNumber(value) : String(shown(value)));
    return isDeepStrictEqual(start, valueAt(best[d]))
      ? []
      : `${pathInWords(dotted)}${start === undefined ? "" : ` from ${said(start)}`} to ${said(valueAt(best[d]))}`;
  });
  // An owner that is named once needn't be named again.
  const ownerOf = (change = ""): string => /^.*?'s /.exec(change)?.[0] ?? "";
  const brief = changes.map((change, i) =>
    ownerOf(change) === ownerOf(changes[i - 1]) ? change.slice(ownerOf(change).length) : change,
  );
  return changes.length === 0
    ? "tuned.json keeps your values."
    : `Change ${listOf(brief)}. tuned.json has ${changes.length > 1 ? "these values" : "this value"}.`;
}

/** A doubt whose cure, if that is more games, is put as a larger budget. */
export function inBudget(doubt: Doubt, { budget }: Search): Doubt {
  return doubt.kind === "few" ? { ...doubt, cure: playMore(10 * budget, "tune.budget") } : doubt;
}
