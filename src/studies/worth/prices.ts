// From the types' strengths to what they should cost, and to how far each is off its tier.
import { stepped } from "../../config/variants.js";
import { type Line, theilSen } from "../../stats/theil-sen.js";
import { median } from "../../util/lists.js";
import type { DealtTable, TypeRow } from "./table.js";

/** In a table without costs, the median type gets this. */
export const USUAL_COST = 10;
const FEWEST_FOR_A_LINE = 6;
/** A line says little of prices if the median cost buys less than this share of the median strength. */
const LEAST_BOUGHT = 0.25;
/** The shapes that a trend over tiers may have, from slowing to growing. The straight one comes first. */
const BENDS = [0, -1.5, 1.5, -3, 3];

/** The strength that the sheet sells for a price: `intercept + slope × cost`. */
export type Tariff = Pick<Line, "slope" | "intercept">;

/** The types that set the standard. One with an ability that wasn't played pays for that too. */
function standardAmong(types: readonly TypeRow[], isFit: (type: TypeRow) => boolean): number[] {
  const fit = [...types.keys()].filter((i) => isFit(types[i]));
  const plain = fit.filter((i) => !types[i].hasAbility);
  return plain.length > 0 ? plain : fit;
}

/** Its slope isn't positive where most types add nothing. */
export function tariffOf({ types }: DealtTable): (strengths: readonly number[]) => Tariff {
  const hasPrices = types.some(({ cost = 0 }) => cost > 0);
  const members = standardAmong(types, ({ cost = 0 }) => cost > 0 || !hasPrices);
  const costs = members.map((i) => types[i].cost || USUAL_COST);
  const lineThrough = theilSen(costs);
  const usualCost = median(costs);
  return (strengths) => {
    const own = members.map((i) => strengths[i]);
    const line = lineThrough(own);
    if (
      members.length >= FEWEST_FOR_A_LINE &&
      line.isClear &&
      line.slope * usualCost > LEAST_BOUGHT * Math.abs(median(own))
    )
      return line;
    return { slope: median(own.map((strength, i) => strength / costs[i])), intercept: 0 };
  };
}

/** It may be below 0. */
export const priceAt = ({ slope, intercept }: Tariff, strength: number): number =>
  slope > 0 ? (strength - intercept) / slope : NaN;

/** For each type: the strength that its tier should have, and how much the next tier adds in that type's direction. */
export type TierTrend = readonly { readonly aim: number; readonly step: number }[];

/** A smooth trend of strength over the tiers, which may fall where tier 1 is the best. It is NaN where none is clear. */
export function tierTrendOf({ types }: DealtTable): (strengths: readonly number[]) => TierTrend {
  const members = standardAmong(types, ({ tier }) => tier !== undefined);
  const tiers = [...new Set(types.flatMap(({ tier }) => tier ?? []))].sort((a, b) => a - b);
  const wholeTier = median(tiers.slice(1).map((tier, i) => tier - tiers[i]));
  const span = tiers[tiers.length - 1] - tiers[0];
  const mayBend = tiers.length > 2 && members.length >= FEWEST_FOR_A_LINE;
  const shapes = (mayBend ? BENDS : [0]).map((bend) => {
    const bent = (tier = NaN): number => {
      const along = (tier - tiers[0]) / span;
      return bend === 0 ? along : Math.expm1(bend * along) / bend;
    };
    const xs = members.map((i) => bent(types[i].tier));
    return { bent, xs, lineThrough: theilSen(xs) };
  });
  return (strengths) => {
    const own = members.map((i) => strengths[i]);
    const fits = shapes.map(({ bent, xs, lineThrough }) => {
      const { slope, intercept, isClear } = lineThrough(own);
      const at = (tier: number): number => intercept + slope * bent(tier);
      const misfit = own.reduce((sum, strength, i) => sum + Math.abs(strength - intercept - slope * xs[i]), 0);
      return { at, misfit, slope, isClear };
    });
    const { at, slope, isClear } = fits.reduce((best, fit) => (fit.misfit < best.misfit ? fit : best));
    // Kendall's test can't be passed by a handful.
    const hasTrend = isClear || members.length < FEWEST_FOR_A_LINE;
    return types.map(({ tier = NaN }, i) => {
      const aim = hasTrend ? at(tier) : NaN;
      const towards = Math.sign(slope) * (strengths[i] > aim ? wholeTier : -wholeTier);
      return { aim, step: Math.abs(at(tier + towards) - aim) };
    });
  };
}

/** The nearest price that the sheet would use. */
export const inSteps = (price: number, step: number): number => stepped(0, Math.round(price / step), step);
