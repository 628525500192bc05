// Which figures of two balances really differ, and why a verdict does.
import { isDeepStrictEqual } from "node:util";
import { difference, type Estimate, type Interval, placeOf } from "../../../stats/intervals.js";
import { holm, pOf, zFor } from "../../../stats/significance.js";
import type { Column, Subject } from "./subjects.js";

/** A subject that both sides have. */
export interface Pair {
  readonly variant: string;
  readonly old: Subject;
  readonly now: Subject;
  /** False where only one side is of a release that had other rules for its verdicts. */
  readonly hasSameRules: boolean;
  /** The agent whose verdicts counted before. `old` is of today's, if that was asked too. */
  readonly oldJudge?: string;
}

/** How one figure has moved. */
export interface Shift {
  readonly column: Column;
  readonly old: number;
  readonly now: number;
  readonly change: Estimate;
  /** The interval of the change that holds together with all others. */
  readonly bounds: Interval;
  readonly adjusted: number;
  readonly verdict: "real" | "noise" | "same" | "no verdict";
}

export interface JudgedPair extends Pair {
  readonly shifts: readonly Shift[];
  /** Of its verdict. */
  readonly change: "real" | "noise" | "same" | "judged otherwise";
}

/** A fair cost that moves by less than this share, or a score by less than this much, hardly moves a verdict. */
export const SMALL_SHARE = 0.2;
export const SMALL_SCORE = 0.085;

/** A fair cost is in the sheet's money only where it has prices. The ratio says something new only if the cost changed. */
function changesIn({ old, now }: Pair): Pick<Shift, "column" | "old" | "now" | "change">[] {
  const isLeftOut = (column: Column): boolean =>
    (column === "fair_cost" && (old.method === "priced") !== (now.method === "priced")) ||
    (column === "excess_elo" && old.measure.column !== now.measure.column) ||
    (column === "ratio" && old.cost === now.cost);
  return (Object.keys(now.figures) as Column[]).flatMap((column) => {
    const [a, b] = [old.figures[column], now.figures[column]];
    return a && b && !isLeftOut(column) ? { column, old: a.value, now: b.value, change: difference(a, b) } : [];
  });
}

/** The figures that must have moved, if the change of a verdict is to be more than luck near a limit. */
function decidingColumns({ old, now }: Pair): Column[] {
  if (now.method === "seats") return Object.keys(now.figures) as Column[];
  if (now.method === "forbidden") {
    const goesByScore = [old, now].some(({ verdict, figures }) => verdict === "useless" || !figures.excess_elo);
    return goesByScore ? ["score_without", "margin_without", "excess_elo"] : ["excess_elo"];
  }
  const price = old.cost === now.cost ? "fair_cost" : "ratio";
  const higher = [old, now].find(({ verdict }) => verdict === "dominant");
  return (higher ? higher.isRaised : old.isRaised || now.isRaised) ? ["worth", "worth_margin"] : [price];
}

function changeOf(pair: Pair, shifts: readonly Shift[]): JudgedPair["change"] {
  const { old, now, hasSameRules } = pair;
  if (old.verdict === now.verdict) return "same";
  if (
    !hasSameRules ||
    old.method !== now.method ||
    old.agent !== now.agent ||
    old.measure.column !== now.measure.column ||
    !isDeepStrictEqual(old.limits, now.limits)
  )
    return "judged otherwise";
  // Tiers play no part in a game, so only they can change a verdict and leave all figures as they were.
  if (now.method !== "tiered" && shifts.length > 0 && shifts.every(({ verdict }) => verdict === "same"))
    return "judged otherwise";
  const deciding = decidingColumns(pair);
  const hasMoved = shifts.some(({ column, verdict }) => verdict === "real" && deciding.includes(column));
  // In a table of tiers, any verdict takes an interval that is clear of the limits.
  const isRetiered =
    now.method === "tiered" && old.tier !== now.tier && [old, now].every(({ verdict }) => verdict !== "inconclusive");
  return hasMoved || isRetiered || (old.sure && now.sure) ? "real" : "noise";
}

/** All figures are tested together. Luck that two runs share only makes their figures more alike than is assumed here. */
export function judgePairs(pairs: readonly Pair[]): JudgedPair[] {
  const changes = pairs.map(changesIn);
  const ps = holm(changes.flat().map(({ change }) => pOf(change)));
  const z = zFor(0.05 / Math.max(1, ps.length));
  let tested = 0;
  return pairs.map((pair, i) => {
    const isDoubted = pair.old.isDoubted || pair.now.isDoubted;
    const shifts = changes[i].map((each): Shift => {
      const { value, variance } = each.change;
      const reach = z * Math.sqrt(variance);
      const adjusted = ps[tested++];
      const verdict = each.old === each.now ? "same" : isDoubted ? "no verdict" : adjusted < 0.05 ? "real" : "noise";
      return { ...each, bounds: { value, low: value - reach, high: value + reach }, adjusted, verdict };
    });
    return { ...pair, shifts, change: changeOf(pair, shifts) };
  });
}

/** Whether a change that would matter is ruled out. */
export function isSmall({ column, old, bounds }: Shift, { old: { cost = 0, measure } }: Pair): boolean {
  const most = column === "fair_cost" ? SMALL_SHARE * Math.max(old, cost) : measure.limit(SMALL_SCORE);
  return placeOf(bounds, -most, most) === "within";
}
