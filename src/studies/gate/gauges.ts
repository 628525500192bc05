// The figures by which a dealt type is judged, each beside its limits. The gate and `tune` show the one that decides.
import type { Measure } from "../../runner/tally/measure.js";
import type { Interval } from "../../stats/intervals.js";
import type { Appraisal } from "../worth/appraise.js";
import { priceAt, USUAL_COST } from "../worth/prices.js";
import type { TypeVerdict } from "../worth/verdicts.js";

export type Figure = "cost_ratio" | "tiers_off" | "worth" | "strength";

export interface Gauge {
  readonly type: TypeVerdict;
  readonly figure: Figure;
  /** The one that the verdict goes by. */
  readonly interval: Interval;
  readonly min?: number;
  readonly max?: number;
  /** By how many standard errors the figure lies within its limits. It is negative outside them. */
  readonly room: number;
  /** Of a worth or a strength, which are in score: what findings give it in. */
  readonly measure?: Measure;
}

const finite = (limit: number): number | undefined =>
  Number.isFinite(limit) ? Number(limit.toPrecision(4)) : undefined;

function gauge(type: TypeVerdict, figure: Figure, value: number, error: number, z: number, limits: number[]): Gauge {
  const [min, max] = limits;
  const least = figure === "cost_ratio" ? 0 : -Infinity;
  const at = (errors: number): number => Math.max(least, value + errors * error);
  return {
    type,
    figure,
    interval: { value: at(0), low: at(-z), high: at(z) },
    min: finite(min),
    max: finite(max),
    room: Math.min(value - min, max - value) / error,
  };
}

/** Those that can be told, with the limits of a `grave` fault, or of any. The last is its bare strength, which has none. */
export function gaugesOf(type: TypeVerdict, { tariff, zs, measures }: Appraisal, faults: "grave" | "any"): Gauge[] {
  const { cost = USUAL_COST, strength, fairCost, tiersOff, worth, cuts } = type;
  const bare = {
    ...gauge(type, "strength", strength.value, Math.sqrt(strength.variance), zs.armies, [-Infinity, Infinity]),
    measure: measures.armies,
  };
  if (!Number.isFinite(cuts.decks[3])) {
    const limits = cuts.armies.slice(1, 3);
    return tiersOff
      ? [gauge(type, "tiers_off", tiersOff.value, Math.sqrt(tiersOff.variance), zs.armies, limits), bare]
      : [bare];
  }
  const [below, above] = faults === "grave" ? [0, 3] : [1, 2];
  const byWorth = {
    ...gauge(type, "worth", worth.value, Math.sqrt(worth.variance), zs.decks, [cuts.decks[below], cuts.decks[above]]),
    measure: measures.decks,
  };
  if (Number.isNaN(strength.value)) return [byWorth];
  if (!fairCost || cost === 0) return [byWorth, bare];
  // A type that is strong by its worth isn't too dear, whatever its ratio.
  const min = byWorth.interval.low >= cuts.decks[2] ? -Infinity : cuts.armies[below];
  const ratio = priceAt(tariff, strength.value) / cost;
  const limits = [min / cost, cuts.armies[above] / cost];
  return [gauge(type, "cost_ratio", ratio, Math.sqrt(fairCost.variance) / cost, zs.armies, limits), byWorth, bare];
}

/** The first that lies surely outside its limits, or else the one with the least room. */
export function decidingOf(gauges: readonly Gauge[]): Gauge {
  const isOutside = ({ interval, min = -Infinity, max = Infinity }: Gauge): boolean =>
    interval.low >= max || interval.high <= min;
  return gauges.find(isOutside) ?? gauges.reduce((least, each) => (each.room < least.room ? each : least));
}
