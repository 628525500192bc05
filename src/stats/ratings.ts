import { inverse, Matrix, solve } from "ml-matrix";
import { ELO_PER_LOGIT } from "./elo.js";
import { type Interval, Z95 } from "./intervals.js";
import { jointError, type Pattern, widening } from "./shared-luck.js";

/** The games between two players, by their index. */
export interface Encounter {
  readonly first: number;
  readonly second: number;
  readonly games: number;
  /** The first's; a draw is half. */
  readonly points: number;
  /** Of `points`, with the pair as the unit. */
  readonly variance: number;
  /** Of the first's luck. */
  readonly pattern?: Pattern;
}

interface Rating extends Interval {
  /** From 1. Ratings compare only within a group: the players that encounters connect. */
  readonly group: number;
}

/** Bradley–Terry ratings in Elo, with mean 0 in each group. */
export function ratings(players: number, encounters: readonly Encounter[]): Rating[] {
  const rated: Rating[] = [];
  let group = 0;
  for (let player = 0; player < players; player++) {
    if (player in rated) continue;
    const members = reachable(player, encounters, () => true);
    const local = encounters
      .filter(({ first }) => members.includes(first))
      .map((met) => ({ ...met, first: members.indexOf(met.first), second: members.indexOf(met.second) }));
    group++;
    fit(members.length, hasFiniteFit(members.length, local) ? local : local.map(withHalfPoints)).forEach(
      (rating, i) => (rated[members[i]] = { ...rating, group }),
    );
  }
  return rated;
}

/** `follows` is asked with the points of the player that the path comes from, and those of the one it goes to. */
function reachable(
  start: number,
  encounters: readonly Encounter[],
  follows: (from: number, to: number) => boolean,
): number[] {
  const found = new Set([start]);
  for (const player of found) {
    for (const { first, second, games, points } of encounters) {
      if (first === player && follows(points, games - points)) found.add(second);
      if (second === player && follows(games - points, points)) found.add(first);
    }
  }
  return [...found];
}

/** It has one unless some players took no point at all from the rest. */
function hasFiniteFit(players: number, encounters: readonly Encounter[]): boolean {
  const forward = reachable(0, encounters, (from) => from > 0);
  const backward = reachable(0, encounters, (_, to) => to > 0);
  return forward.length === players && backward.length === players;
}

function withHalfPoints(encounter: Encounter): Encounter {
  return { ...encounter, games: encounter.games + 1, points: encounter.points + 0.5 };
}

/** Newton's method on the likelihood. The intervals are sandwich estimates, so they keep the pair as the unit, and allow for shared luck. */
function fit(players: number, encounters: readonly Encounter[]): Interval[] {
  const strengths = Matrix.zeros(players, 1);
  const expected = ({ first, second }: Encounter): number =>
    1 / (1 + Math.exp(strengths.get(second, 0) - strengths.get(first, 0)));
  // Adding a constant to every cell pins the mean at 0.
  const curvature = (): Matrix =>
    laplacian(players, encounters, (met) => met.games * expected(met) * (1 - expected(met))).add(1);

  for (let round = 0, largest = 1; round < 500 && largest > 1e-10; round++) {
    const surplus = new Array<number>(players).fill(0);
    for (const met of encounters) {
      surplus[met.first] += met.points - met.games * expected(met);
      surplus[met.second] -= met.points - met.games * expected(met);
    }
    const step = solve(curvature(), Matrix.columnVector(surplus));
    largest = Matrix.abs(step).max();
    strengths.add(step.div(Math.max(1, largest)));
  }

  const bread = inverse(curvature());
  // A lopsided score can't vary more than if both games of each pair were one.
  const errors = encounters.map((met) =>
    Math.sqrt(Math.min(met.variance, 2 * met.points * (1 - met.points / met.games) || Infinity)),
  );
  const z = encounters.length > 1 ? Z95 * widening(Z95) : Z95;
  return strengths.to1DArray().map((strength, i) => {
    const value = strength * ELO_PER_LOGIT;
    const strays = encounters.map(({ first, second, pattern }, e) => ({
      size: errors[e] * (bread.get(i, first) - bread.get(i, second)),
      pattern,
    }));
    const half = z * ELO_PER_LOGIT * jointError(strays);
    return { value, low: value - half, high: value + half };
  });
}

function laplacian(players: number, encounters: readonly Encounter[], weigh: (met: Encounter) => number): Matrix {
  const cells = Array.from({ length: players }, () => new Array<number>(players).fill(0));
  for (const met of encounters) {
    const weight = weigh(met);
    cells[met.first][met.first] += weight;
    cells[met.second][met.second] += weight;
    cells[met.first][met.second] -= weight;
    cells[met.second][met.first] -= weight;
  }
  return new Matrix(cells);
}
