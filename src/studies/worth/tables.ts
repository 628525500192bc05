import { intervalCells, type Row } from "../../contract/table.js";
import { decimalsFor, plainNumber, signed, withInterval } from "../../output/numbers.js";
import { yesNo } from "../../output/words.js";
import { fromScore, type Measure } from "../../runner/tally/measure.js";
import { marginCells } from "../balance/margin-cells.js";
import type { Measures } from "./experiments.js";
import type { DealtTable } from "./table.js";
import { byHowFarOff, type TypeVerdict } from "./verdicts.js";

/** Those of worth.csv. */
export const worthRows = (types: readonly TypeVerdict[], measures?: Measures): Row[] =>
  types.map(({ name, cost, tier, strength, fairCost, worth, verdict, sure }) => ({
    unit: name,
    cost: cost ?? null,
    tier: tier ?? null,
    ...intervalCells("strength", strength),
    ...intervalCells("fair_cost", fairCost),
    ...intervalCells("worth", worth),
    verdict,
    sure: yesNo(sure),
    ...(measures?.armies.points !== undefined &&
      intervalCells("strength_margin", fromScore(strength, measures.armies))),
    ...(measures && marginCells("worth_margin", fromScore(worth, measures.decks), measures.decks)),
  }));

export const verdictShown = (verdict: unknown, sure: boolean): string =>
  `${verdict}${sure || verdict === "inconclusive" ? "" : " (not sure)"}`;

/** For the terminal, with the types that are furthest off first. */
export function worthOverview(types: readonly TypeVerdict[], { kind, hasArmies }: DealtTable, measure: Measure): Row[] {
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
      worth: measure.words.difference(fromScore(worth, measure), true),
      verdict: verdictShown(verdict, sure),
    }));
}
