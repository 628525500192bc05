import { intervalCells, type Row } from "../../contract/table.js";
import { decimalsFor, plainNumber, signed, withInterval } from "../../output/numbers.js";
import { pointsWithInterval, yesNo } from "../../output/words.js";
import type { DealtTable } from "./table.js";
import { byHowFarOff, type TypeVerdict } from "./verdicts.js";

/** Those of worth.csv. */
export const worthRows = (types: readonly TypeVerdict[]): Row[] =>
  types.map(({ name, cost, tier, strength, fairCost, worth, verdict, sure }) => ({
    unit: name,
    cost: cost ?? null,
    tier: tier ?? null,
    ...intervalCells("strength", strength),
    ...intervalCells("fair_cost", fairCost),
    ...intervalCells("worth", worth),
    verdict,
    sure: yesNo(sure),
  }));

export const verdictShown = (verdict: unknown, sure: boolean): string =>
  `${verdict}${sure || verdict === "inconclusive" ? "" : " (not sure)"}`;

/** For the terminal, with the types that are furthest off first. */
export function worthOverview(types: readonly TypeVerdict[], { kind, hasArmies }: DealtTable): Row[] {
  const decimals = Math.min(3, ...types.flatMap(({ fairCost }) => (fairCost?.value ? decimalsFor(fairCost) : [])));
  return types
    .toSorted(byHowFarOff)
    .map(({ name, cost, tier, fairCost, tiersOff, worth, verdict, sure }) => ({
      unit: name,
      ...(cost !== undefined && { cost: plainNumber(cost) }),
      ...(kind === "tiered"
        ? {
            tier: tier === undefined ? null : plainNumber(tier),
            "tiers off": tiersOff ? withInterval(tiersOff, 1, signed) : null,
          }
        : hasArmies && { "fair cost": fairCost ? withInterval(fairCost, decimals) : null }),
      worth: pointsWithInterval(worth, true),
      verdict: verdictShown(verdict, sure),
    }));
}
