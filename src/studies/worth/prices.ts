// From the types' strengths to what they should cost, and to how far each is off its tier.
import { stepped } from "../../config/variants.js";
import { Z95 } from "../../stats/intervals.js";
import { zFor } from "../../stats/significance.js";
import { type Line, theilSen } from "../../stats/theil-sen.js";
import { median } from "../../util/lists.js";
import type { DealtTable, TypeRow } from "./table.js";

/** In a table without costs, the median type gets this. */
export const USUAL_COST = 10;
const FEWEST_FOR_A_LINE = 6;
// A line takes over from scaling little by little. At a sharp switch, a little luck would move every fair cost a lot.
/** It does so as the share of the median strength that the median cost buys goes from the one to the other, */
const BOUGHT: Ramp = [0.15, 0.35];
/** and as the clarity of its slope does. A single type with a cost of its own stays below both. */
const CLARITY: Ramp = [1.75, 2.25];
/** The shapes that a trend over tiers may have, from slowing to growing. The straight one comes first. */
const BENDS = [0, -1.5, 1.5, -3, 3];

/** The strength that the sheet sells for a price: `intercept + slope × cost`. */
export type Tariff = Pick<Line, "slope" | "intercept">;

type Ramp = readonly [none: number, full: number];

const along = ([none, full]: Ramp, value: number): number => Math.min(1, Math.max(0, (value - none) / (full - none)));

/** The tariff whose prices lie this share of the way from those of one to those of the other. */
function between(from: Tariff, to: Tariff, share: number): Tariff {
  const mixed = (of: (tariff: Tariff) => number): number => (1 - share) * of(from) + share * of(to);
  const slope = 1 / mixed((each) => 1 / each.slope);
  return { slope, intercept: slope * mixed((each) => each.intercept / each.slope) };
}

/** The types that set the standard. One with an ability that wasn't played pays for that too. */
function standardAmong(types: readonly TypeRow[], isFit: (type: TypeRow) => boolean): number[] {
  const fit = [...types.keys()].filter((i) => isFit(types[i]));
  const plain = fit.filter((i) => !types[i].hasAbility);
  return plain.length > 0 ? plain : fit;
}

/** Its slope isn't positive where most types add nothing. */
export function tariffOf({ types }: DealtTable): (strengths: readonly number[]) => Tariff {
  const members = standardAmong(types, ({ cost }) => cost !== 0);
  const costs = members.map((i) => types[i].cost ?? USUAL_COST);
  const lineThrough = theilSen(costs);
  const usualCost = median(costs);
  return (strengths) => {
    const own = members.map((i) => strengths[i]);
    const scale = { slope: median(own.map((strength, i) => strength / costs[i])), intercept: 0 };
    if (members.length < FEWEST_FOR_A_LINE) return scale;
    const line = lineThrough(own);
    const trust = along(CLARITY, line.clarity) * along(BOUGHT, (line.slope * usualCost) / Math.abs(median(own)));
    if (!(trust > 0)) return scale;
    return scale.slope > 0 ? between(scale, line, trust) : line;
  };
}

/** It may be below 0. */
export const priceAt = ({ slope, intercept }: Tariff, strength: number): number =>
  slope > 0 ? (strength - intercept) / slope : NaN;

/** For each type: the strength that its tier should have, how much the next tier adds in its direction, and how many tiers it is off. */
export type TierTrend = readonly Readonly<Record<"aim" | "step" | "off", number>>[];

const NO_TREND = { aim: NaN, step: NaN, off: NaN };

/** A smooth trend of strength over the tiers, which may fall where tier 1 is the best. It is NaN where none is clear. */
export function tierTrendOf({ types }: DealtTable): (strengths: readonly number[]) => TierTrend {
  const members = standardAmong(types, ({ tier }) => tier !== undefined);
  const tiers = [...new Set(types.flatMap(({ tier }) => tier ?? []))].sort((a, b) => a - b);
  const places = types.map(({ tier = NaN }) => tiers.indexOf(tier));
  const peers = tiers.map((tier) => members.filter((i) => types[i].tier === tier));
  const span = tiers[tiers.length - 1] - tiers[0];
  const mayBend = tiers.length > 2 && members.length >= FEWEST_FOR_A_LINE;
  const shapes = (mayBend ? BENDS : [0]).map((bend) => {
    const bent = (tier: number): number => {
      const share = (tier - tiers[0]) / span;
      return bend === 0 ? share : Math.expm1(bend * share) / bend;
    };
    const xs = members.map((i) => bent(tiers[places[i]]));
    return { bent, xs, lineThrough: theilSen(xs) };
  });
  // Kendall's test can't be passed by a handful, nor where nearly all share a tier.
  // Among a dozen, one type at the wrong end is enough to fail it at 95%.
  const usualClarity = members.length > 12 ? Z95 : zFor(0.1);
  const leastClarity =
    members.length < FEWEST_FOR_A_LINE ? 0 : Math.min(usualClarity, shapes[0].lineThrough(shapes[0].xs).clarity);
  return (strengths) => {
    const own = members.map((i) => strengths[i]);
    const fits = shapes.map(({ bent, xs, lineThrough }) => {
      const { slope, intercept, clarity } = lineThrough(own);
      const at = (tier: number): number => intercept + slope * bent(tier);
      const misfit = own.reduce((sum, strength, i) => sum + Math.abs(strength - intercept - slope * xs[i]), 0);
      return { at, misfit, slope, clarity };
    });
    const { at, slope, clarity } = fits.reduce((best, fit) => (fit.misfit < best.misfit ? fit : best));
    if (clarity < leastClarity || slope === 0) return types.map(() => NO_TREND);
    const aims = tiers.map(at);
    const middles = peers.map((same, place) => (same.length > 0 ? median(same.map((i) => strengths[i])) : aims[place]));
    // No curve fits every smooth table. So a whole tier also reaches as far as the types that the next tier really has.
    const stepFrom = (place: number, side: number): number => {
      const way = side * Math.sign(slope);
      const aim = aims[place];
      if (place + way in tiers) return Math.max(side * (aims[place + way] - aim), side * (middles[place + way] - aim));
      const beyond = at(2 * tiers[place] - tiers[place - way]);
      return (
        Math.max(side * (beyond - aim), side * (aim - aims[place - way])) + Math.max(0, side * (middles[place] - aim))
      );
    };
    const meanStep = Math.abs(aims[aims.length - 1] - aims[0]) / (aims.length - 1);
    return places.map((place, i) => {
      if (place < 0) return NO_TREND;
      const aim = aims[place];
      const side = strengths[i] > aim ? 1 : -1;
      const step = stepFrom(place, side);
      const distance = side * (strengths[i] - aim);
      // Past the next tier it counts in mean steps, which are far better known than any one.
      return { aim, step, off: side * (distance < step ? distance / step : 1 + (distance - step) / meanStep) };
    });
  };
}

/** The nearest price that the sheet would use. */
export const inSteps = (price: number, step: number): number => stepped(0, Math.round(price / step), step);
