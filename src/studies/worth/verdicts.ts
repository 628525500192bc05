// The one judgement of dealt types, for `balance`, `--fix`, the gate and `tune`.
import { z } from "zod";
import { lowWorthLimits, worthLimits } from "../../config/schema/gate.js";
import { type Gap, gapsTo } from "../../engine/evidence.js";
import { USUAL_DECK } from "../../games/lanes/rules/limits.js";
import type { Effect } from "../../stats/dealt-effects.js";
import { type Estimate, type Interval, Z95 } from "../../stats/intervals.js";
import type { Experiment } from "./experiments.js";
import type { TypeFigures } from "./figures.js";
import { USUAL_COST } from "./prices.js";
import type { DealtTable, TypeRow } from "./table.js";

/** Where one verdict on a dealt type ends and the next begins. */
export interface WorthLimits {
  /** A type is dominant if its fair cost is this many times its cost, or more. */
  dominantRatio: number;
  /** It is strong from this ratio. */
  strongRatio: number;
  /** It is weak up to this one. */
  weakRatio: number;
  /** It is useless up to this one. */
  uselessRatio: number;
  /** It is also dominant if it adds this much score in a deck of 8. */
  dominantWorth: number;
  /** And strong from this much. */
  strongWorth: number;
  /** Where there are no fair costs, it is weak up to this worth, which is below 0. */
  weakWorth?: number;
  /** And useless up to this one. */
  uselessWorth?: number;
}

export const USUAL_LIMITS: WorthLimits = z.object(worthLimits).parse({});
const LOW_WORTHS = z.object(lowWorthLimits).parse({});

const SCALE = ["useless", "weak", "fair", "strong", "dominant"] as const;
const FAIR = SCALE.indexOf("fair");

export type Rank = (typeof SCALE)[number];

/** The four limits between the five verdicts, in a figure's own unit. One that doesn't apply is infinite. */
type Cuts = readonly [useless: number, weak: number, strong: number, dominant: number];

const NO_CUTS: Cuts = [-Infinity, -Infinity, Infinity, Infinity];

export interface TypeVerdict extends TypeRow {
  /** These have 95% intervals, and are absent where they can't be told. */
  readonly strength: Estimate;
  readonly fairCost?: Estimate;
  readonly worth: Estimate;
  readonly tiersOff?: Estimate;
  /** The limits of its fair cost, or in a table of tiers of its `tiersOff`; and those of its worth. */
  readonly cuts: Readonly<Record<Experiment, Cuts>>;
  /** False where it has nothing to be held to, such as a tier. */
  readonly isJudged: boolean;
  readonly verdict: Rank | "inconclusive";
  /** Whether more games would hardly change it, and nothing was left out that could. */
  readonly sure: boolean;
  /** What the games alone say: the likeliest verdict, and those at the ends of intervals that all hold together. */
  readonly measured: Readonly<Record<"likeliest" | "least" | "most", Rank>>;
  /** Whether it is its worth that makes it strong or dominant. */
  readonly isRaised: boolean;
  /** For each experiment that could still change the verdict, the limits that its interval must clear. */
  readonly open: Readonly<Partial<Record<Experiment, Gap[]>>>;
  /** How far off it is, where 1 is at the limit of what is fair. */
  readonly off: number;
}

export const isOff = ({ verdict }: Pick<TypeVerdict, "verdict">): boolean =>
  verdict !== "fair" && verdict !== "inconclusive";

export const isTooStrong = (rank: string): boolean => rank === "strong" || rank === "dominant";
export const isTooWeak = (rank: string): boolean => rank === "weak" || rank === "useless";

/** Whether the games rule out this verdict, though they may not settle which other one it is. */
export function rulesOut(
  { measured: { least, most }, verdict: own }: TypeVerdict,
  verdict: TypeVerdict["verdict"],
): boolean {
  if (own === "inconclusive" || verdict === "inconclusive") return false;
  return SCALE.indexOf(verdict) < SCALE.indexOf(least) || SCALE.indexOf(verdict) > SCALE.indexOf(most);
}

/** Its stats look weak, but an ability that wasn't played may make up for that. */
export const isExcused = ({ hasAbility, measured }: Pick<TypeVerdict, "hasAbility" | "measured">): boolean =>
  hasAbility && isTooWeak(measured.likeliest);

/** The limits of the fair cost of a type that has this one. Within half a step, no other price would fit better. */
export function costCuts(
  { kind, step }: Pick<DealtTable, "kind" | "step">,
  cost = USUAL_COST,
  limits: WorthLimits,
): Cuts {
  if (kind === "tiered") return [-Infinity, -1, 1, Infinity];
  if (cost === 0) return NO_CUTS;
  const below = (ratio: number): number => Math.min(ratio * cost, cost - step / 2);
  const above = (ratio: number): number => Math.max(ratio * cost, cost + step / 2);
  return [below(limits.uselessRatio), below(limits.weakRatio), above(limits.strongRatio), above(limits.dominantRatio)];
}

/** In a small deck each type counts for more. Tiers are meant to differ in worth. */
export function worthCuts({ kind, deck, hasArmies }: DealtTable, limits: WorthLimits): Cuts {
  const {
    strongWorth,
    dominantWorth,
    weakWorth = LOW_WORTHS.weakWorth,
    uselessWorth = LOW_WORTHS.uselessWorth,
  } = limits;
  const scale = Math.sqrt(USUAL_DECK / deck);
  const [useless, weak] = hasArmies ? NO_CUTS : [scale * uselessWorth, scale * weakWorth];
  return kind === "tiered" ? NO_CUTS : [useless, weak, scale * strongWorth, scale * dominantWorth];
}

function levelOf(value: number, [useless, weak, strong, dominant]: Cuts): number {
  const isPast = (limit: number, sign: number): boolean => Number.isFinite(limit) && sign * value >= sign * limit;
  if (isPast(useless, -1)) return FAIR - 2;
  if (isPast(dominant, 1)) return FAIR + 2;
  return FAIR + Number(isPast(strong, 1)) - Number(isPast(weak, -1));
}

function around({ value, variance }: Effect, z: number): Estimate {
  if (Number.isNaN(value)) return { value, low: -Infinity, high: Infinity, variance: Infinity };
  const reach = z * Math.sqrt(variance);
  return { value, low: value - reach, high: value + reach, variance };
}

function shown(effect: Effect | undefined, least = -Infinity): Estimate | undefined {
  if (!effect || !Number.isFinite(effect.value + effect.variance)) return undefined;
  const { value, low, high, variance } = around(effect, Z95);
  return { value: Math.max(least, value), low: Math.max(least, low), high: Math.max(least, high), variance };
}

/** Where there are no armies, the worth decides both ways. */
function judgeByWorth(type: TypeRow, figures: TypeFigures, cuts: Cuts, z: number): TypeVerdict {
  const levelsOf = ({ low, value, high }: Interval): number[] => [low, value, high].map((end) => levelOf(end, cuts));
  const wide = around(figures.worth, z);
  const worth = around(figures.worth, Z95);
  const [least, likeliest, most] = levelsOf(wide);
  const [low, , high] = levelsOf(worth);
  const isCarried = likeliest === FAIR ? low > FAIR - 2 && high < FAIR + 2 : worth.low > 0 || worth.high < 0;
  const measured = { likeliest: SCALE[likeliest], least: SCALE[least], most: SCALE[most] };
  return {
    ...type,
    strength: around(figures.strength, Z95),
    worth,
    cuts: { armies: NO_CUTS, decks: cuts },
    isJudged: true,
    verdict: isCarried && !isExcused({ ...type, measured }) ? SCALE[likeliest] : "inconclusive",
    sure: least === most && !type.isDoubted,
    measured,
    isRaised: false,
    open: least === most ? {} : { decks: gapsTo(wide, cuts, z) },
    off: worth.value / cuts[worth.value < 0 ? 1 : 2],
  };
}

/** `zs` are those of the intervals that hold together. */
export function judgeType(
  table: DealtTable,
  type: TypeRow,
  figures: TypeFigures,
  limits: WorthLimits,
  zs: Readonly<Record<Experiment, number>>,
): TypeVerdict {
  if (!table.hasArmies) return judgeByWorth(type, figures, worthCuts(table, limits), zs.decks);
  const cuts = { armies: costCuts(table, type.cost, limits), decks: worthCuts(table, limits) };
  const standing = figures.tiersOff ?? figures.fairCost;
  // The ratio decides, and worth can only raise a verdict: nobody buys what is too dear, so it costs its owner nothing.
  const levelAt = (price: number, worth: number): number => {
    const byWorth = levelOf(worth, cuts.decks);
    return Math.max(levelOf(price, cuts.armies), byWorth > FAIR ? byWorth : 0);
  };
  const ends = (price: Interval, worth: Interval): number[] =>
    (["low", "value", "high"] as const).map((end) => levelAt(price[end], worth[end]));
  const price = around(standing, zs.armies);
  const worth = around(figures.worth, zs.decks);
  const [least, likeliest, most] = ends(price, worth);
  const usualPrice = around(standing, Z95);
  const usualWorth = around(figures.worth, Z95);
  const [low, , high] = ends(usualPrice, usualWorth);
  const isRaised = likeliest > levelOf(price.value, cuts.armies);

  // "Fair" is a claim too, and must rule out a grave fault. Any other verdict must at least differ from the ordinary.
  const ordinary = type.cost ?? USUAL_COST;
  const isCarried = (): boolean => {
    if (table.kind === "tiered") return likeliest === FAIR ? low === high : least === most;
    if (likeliest === FAIR) return low > FAIR - 2 && high < FAIR + 2;
    return isRaised ? usualWorth.low > 0 : usualPrice.low > ordinary || usualPrice.high < ordinary;
  };
  const isJudged = !Number.isNaN(standing.value);
  const measured = { likeliest: SCALE[likeliest], least: SCALE[least], most: SCALE[most] };

  const gapsOf = (interval: Interval, experiment: Experiment): Gap[] =>
    gapsTo(interval, cuts[experiment].filter(Number.isFinite), zs[experiment]);
  const isPriceOpen = [worth.low, worth.high].some((at) => levelAt(price.low, at) !== levelAt(price.high, at));
  const isWorthOpen = [price.low, price.high].some((at) => levelAt(at, worth.low) !== levelAt(at, worth.high));
  const middle = figures.tiersOff ? 0 : ordinary;
  const priceOff = (price.value - middle) / (cuts.armies[price.value < middle ? 1 : 2] - middle);
  return {
    ...type,
    strength: around(figures.strength, Z95),
    fairCost: shown(figures.fairCost, 0),
    worth: usualWorth,
    tiersOff: shown(figures.tiersOff),
    cuts,
    isJudged,
    verdict: isJudged && isCarried() && !isExcused({ ...type, measured }) ? SCALE[likeliest] : "inconclusive",
    sure: isJudged && least === most && !type.isDoubted,
    measured,
    isRaised,
    open: {
      ...(isPriceOpen && isJudged && { armies: gapsOf(price, "armies") }),
      ...(isWorthOpen && { decks: gapsOf(worth, "decks") }),
    },
    off: Math.max(priceOff || 0, worth.value / cuts.decks[2]),
  };
}

/** Grave faults first, and among equals the one that is furthest off. */
export function byHowFarOff(a: TypeVerdict, b: TypeVerdict): number {
  const gravity = ({ verdict }: TypeVerdict): number =>
    ["dominant", "useless", "strong", "weak", "inconclusive", "fair"].indexOf(verdict);
  return gravity(a) - gravity(b) || b.off - a.off;
}
