import { estimate, estimatedColumns } from "../../runner/tally/figures.js";
import { countsMoves, gamesOf } from "../../runner/tally/tally.js";
import { eloOf } from "../../stats/elo.js";
import { difference, type Estimate, Z95 } from "../../stats/intervals.js";
import type { Side } from "./pairing.js";

/** How one figure of one matchup has moved. */
export interface Change {
  readonly column: string;
  readonly old: number;
  readonly now: number;
  readonly change: Estimate;
}

/** The columns that both sides have, without Elo. */
export function sharedColumns(before: Side, after: Side): string[] {
  const [old, now] = [before, after].map(({ game, matchup: { tally } }) =>
    estimatedColumns(game, tally.swapSeats).filter((column) => column !== "moves_mean" || countsMoves(tally)),
  );
  return old.filter((column) => now.includes(column) && column !== "elo");
}

/**
 * `paired` has the changes over `shared` pairs that both sides played on the same luck. Where one side has more
 * pairs than those, its figure counts all the same, and the shared ones tell how the two figures are correlated.
 */
export function changesOf(
  before: Side,
  after: Side,
  columns: readonly string[],
  paired?: ReadonlyMap<string, Estimate>,
  shared = 0,
): Change[] {
  const [oldPairs, newPairs] = [before, after].map(({ matchup }) => gamesOf(matchup.tally) / 2);
  return columns.flatMap((column) => {
    const [old, now] = [before, after].map(({ matchup }) => estimate(matchup.tally, column));
    let change = difference(old, now);
    const inPairs = paired?.get(column);
    if (inPairs && shared === oldPairs && shared === newPairs) change = inPairs;
    else if (inPairs) {
      const twiceCovariance = old.variance * oldPairs + now.variance * newPairs - inPairs.variance * shared;
      const least = (inPairs.variance * shared ** 2) / (oldPairs * newPairs);
      const variance = Math.max(least, change.variance - (twiceCovariance * shared) / (oldPairs * newPairs));
      const half = Z95 * Math.sqrt(variance);
      change = { value: change.value, low: change.value - half, high: change.value + half, variance };
    }
    const own = { column, old: old.value, now: now.value, change };
    return column === "score" ? [own, inElo(own)] : [own];
  });
}

function inElo({ old, now, change }: Change): Change {
  const clamped = (score: number): number => eloOf(Math.max(0, Math.min(1, score)));
  // An end of the interval moves the two scores apart, or together, by half each.
  const at = (end: number): number => clamped(now + (end - change.value) / 2) - clamped(old - (end - change.value) / 2);
  return {
    column: "elo",
    old: eloOf(old),
    now: eloOf(now),
    change: { value: at(change.value), low: at(change.low), high: at(change.high), variance: NaN },
  };
}
