import type { Plan } from "../../config/plan.js";
import type { CheckOf } from "../../config/schema/gate.js";
import type { Problem } from "../../contract/game.js";
import { type Path, valueAt } from "../../util/json.js";
import { USUAL_THRESHOLDS } from "../balance/features.js";
import { misplacedLimits } from "../balance/limits.js";
import { dealtTableOf, methodOf } from "../worth/table.js";

export const BY_TIERS =
  "this table's types are judged by their tiers, and the limit is a whole tier; leave this key out";

/** The limits of a balance check that the user has set, and that would count for none of the tables. */
export function balanceLimitProblems(plan: Plan, check: CheckOf<"balance">, path: Path): Problem[] {
  const { dominantRatio, uselessRatio, dominantWorth, uselessWorth } = check;
  const written = (key: "useless" | "dominant"): number | undefined =>
    valueAt(plan.source.value, [...path, key]) === undefined ? undefined : check[key];
  // The configs that sparring writes have both defaults filled in.
  const isFilledIn =
    written("useless") === USUAL_THRESHOLDS.useless && written("dominant") === USUAL_THRESHOLDS.dominant;
  const given = {
    ...(!isFilledIn && { useless: written("useless"), dominant: written("dominant") }),
    dominantRatio,
    uselessRatio,
    dominantWorth,
    uselessWorth,
  };
  const tables = plan.variants.map(({ settings }) => dealtTableOf(plan, settings));
  const misplaced = tables.every((table) => table?.kind === "tiered")
    ? Object.entries(given).flatMap(([key, limit]) => (limit === undefined ? [] : { key, message: BY_TIERS }))
    : misplacedLimits(given, tables.map(methodOf), (key) => `"${key}"`);
  return misplaced.map(({ key, message }) => ({ path: [...path, key], message }));
}
