import { allSeats } from "../../contract/seats.js";
import { columnsOfTally, estimate, seatColumn } from "../../runner/tally/figures.js";
import { seatsIn } from "../../runner/tally/places.js";
import { gamesOf } from "../../runner/tally/tally.js";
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

/** The changes of one matchup: the score, Elo, and then the rest. Their numbers are packed, to save memory. */
export class Changes implements Iterable<Change> {
  private readonly numbers: Float64Array;

  constructor(
    private readonly columns: readonly string[],
    figures: readonly Pick<Change, "old" | "now" | "change">[],
  ) {
    this.numbers = new Float64Array(
      figures.flatMap(({ old, now, change: { value, low, high, variance } }) => [old, now, value, low, high, variance]),
    );
  }

  *[Symbol.iterator](): Generator<Change> {
    const { numbers } = this;
    let at = 0;
    const next = (): number => numbers[at++];
    for (const column of this.columns) {
      const old = next();
      const now = next();
      const change = { value: next(), low: next(), high: next(), variance: next() };
      yield { column, old, now, change };
      if (column === "score") yield inElo(old, now, change);
    }
  }
}

/** The columns that both sides have, without those that only restate the score: Elo, and the places among two. */
export function sharedColumns(before: Side, after: Side): string[] {
  const [old, now] = [before, after].map(({ game, matchup: { tally, agent, opponent } }) => [
    ...columnsOfTally(game, tally),
    ...(agent === opponent && seatsIn(tally) > 2 ? allSeats(seatsIn(tally)).map(seatColumn) : []),
  ]);
  const areOfTwo = [before, after].every(({ matchup }) => !matchup.tally.places);
  const places = ["first_place_rate", ...(after.game.metrics.includes("place") ? [] : ["place_mean"])];
  const restated = ["elo", ...(areOfTwo ? places : [])];
  return old.filter((column) => now.includes(column) && !restated.includes(column));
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
): Changes {
  const [oldPairs, newPairs] = [before, after].map(({ matchup }) => gamesOf(matchup.tally) / 2);
  const changes = columns.map((column) => {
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
    return { old: old.value, now: now.value, change };
  });
  return new Changes(columns, changes);
}

function inElo(old: number, now: number, change: Estimate): Change {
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
