import { median } from "../../../util/lists.js";
import type { LanesRules } from "./schema.js";

type Economy = Pick<LanesRules, "units" | "income" | "rounds" | "armies">;

/** Of each type; nothing where units aren't bought. */
export function costsOf({ units, income, armies }: Economy): number[] | undefined {
  const costs = Object.keys(units).map((name) => units[name].cost);
  return income !== "free" && !armies && costs.every((cost) => typeof cost === "number") ? costs : undefined;
}

/** The gold for each round's turn; nothing where units aren't bought. A list that is too short goes on with its last entry. */
export function incomeOf(rules: Economy): number[] | undefined {
  const { income, rounds } = rules;
  const costs = costsOf(rules);
  if (!costs || income === "free") return undefined;
  const given = typeof income === "number" ? [income] : income;
  if (given) return Array.from({ length: rounds }, (_, round) => given[Math.min(round, given.length - 1)]);

  // Where most types cost nothing, the others would get no gold before the end.
  const middle = median(costs) || median(costs.filter((cost) => cost > 0)) || 0;
  const steps = costs.every(Number.isInteger) ? 1 : 1000;
  return Array.from({ length: rounds }, (_, round) => {
    const rising = middle * (0.5 + (1.5 * round) / Math.max(1, rounds - 1));
    const least = round >= rounds - 2 ? Math.max(...costs) : Math.min(...costs);
    return Math.max(least, Math.round(rising * steps) / steps);
  });
}
