import { Landscape } from "./landscape.js";
import { Aim, type Dimension, type Luck, type Point, randomPoint, type Sample } from "./space.js";

/** This many points play with the same luck. */
const GROUP = 16;
const MOST_GROUPS = 100;
const GENERATIONS = 12;
const RACE_SHARE = 0.12;
const RACERS = 8;

export interface Objective {
  readonly dimensions: readonly Dimension[];
  readonly targets?: readonly number[];
  /** The point to beat, if it lies within the space. */
  readonly start?: Point;
  /** A point that is known to be valid. */
  readonly fallback: Point;
  /** What one pair at one point costs, in games. */
  readonly gamesPerPair: number;
  isValid(point: Point): Promise<boolean>;
  /** Plays this many pairs at each point, on fresh luck for each group. */
  measure(groups: readonly (readonly Point[])[], pairs: number): Promise<Pick<Sample, "values" | "variances">[]>;
}

export interface Generation {
  /** Played so far. */
  readonly games: number;
  /** The best point as it then seemed, and its figures as the fit predicts them. */
  readonly best: Point;
  readonly predicted: readonly number[];
}

export interface Optimum {
  readonly best: Point;
  readonly landscape: Landscape;
  readonly history: readonly Generation[];
}

/** The least budget that gives each generation one pair at each point of a group. */
export function leastBudget(gamesPerPair: number): number {
  return Math.ceil((2 * GROUP * gamesPerPair) / (1 - RACE_SHARE));
}

/** Finds the best point with at most `budget` games. */
export async function optimise(objective: Objective, budget: number, rng: Luck): Promise<Optimum> {
  const { dimensions, gamesPerPair } = objective;
  const affordable = Math.floor(((1 - RACE_SHARE) * budget) / gamesPerPair / GROUP);
  const pairs = Math.ceil(affordable / MOST_GROUPS);
  const groups = Math.floor(affordable / pairs);
  const generations = Math.min(GENERATIONS, groups);
  const samples: Sample[] = [];
  const history: Generation[] = [];
  let landscape: Landscape | undefined;

  const validPoint = async (): Promise<Point> => {
    for (let tries = 0; tries < 200; tries++) {
      const point = landscape ? landscape.draw(rng) : randomPoint(dimensions, rng);
      if (await objective.isValid(point)) return point;
    }
    return objective.fallback;
  };
  for (let generation = 1; generation <= generations; generation++) {
    const drawn: Point[][] = [];
    while (samples.length / GROUP + drawn.length < Math.round((groups * generation) / generations)) {
      const group: Point[] = [];
      while (group.length < GROUP) group.push(await validPoint());
      drawn.push(group);
    }
    const measured = await objective.measure(drawn, pairs);
    for (const [i, point] of drawn.flat().entries()) {
      samples.push({ point, group: Math.floor(samples.length / GROUP), games: pairs * gamesPerPair, ...measured[i] });
    }
    landscape = new Landscape(dimensions, new Aim(samples, objective.targets), samples);
    const best = landscape.summit();
    history.push({ games: samples.length * pairs * gamesPerPair, best, predicted: landscape.surface.predict(best) });
  }
  if (!landscape) throw new RangeError("the budget is below leastBudget");

  const { best: summit, games } = history[history.length - 1];
  const entrants: Point[] = [];
  for (const point of [summit, ...(objective.start ? [objective.start] : []), ...landscape.promising(4 * RACERS)]) {
    const isNew = !entrants.some((other) => other.join() === point.join());
    if (entrants.length < RACERS && isNew && (await objective.isValid(point))) entrants.push(point);
  }
  return { best: await race(objective, landscape.aim, entrants, budget - games), landscape, history };
}

/**
 * A smooth fit can put its summit just beyond a cliff, such as the attack at which a duel takes one more blow. So the
 * first entrant plays against the others, the worse half leaving each round, and stays unless it is clearly beaten.
 */
async function race(objective: Objective, aim: Aim, entrants: readonly Point[], budget: number): Promise<Point> {
  let field = entrants.map((point) => ({ point, pairs: 0, values: aim.scales.map(() => 0) }));
  const rounds = Math.ceil(Math.log2(field.length));
  for (let round = 0; round < rounds; round++) {
    const pairs = Math.floor(budget / rounds / field.length / objective.gamesPerPair);
    if (pairs === 0) return entrants[0];
    const measured = await objective.measure([field.map(({ point }) => point)], pairs);
    const [holder, ...rest] = field.map(({ point, pairs: before, values }, i) => {
      return {
        point,
        pairs: before + pairs,
        values: values.map((value, j) => (value * before + measured[i].values[j] * pairs) / (before + pairs)),
      };
    });
    rest.sort((a, b) => aim.utility(b.values) - aim.utility(a.values));
    field = [holder, ...rest.slice(0, Math.max(1, Math.ceil(field.length / 2) - 1))];
  }
  const [holder, challenger = holder] = field;
  const error = Math.sqrt(2 / (holder.pairs * objective.gamesPerPair));
  return aim.utility(challenger.values) - aim.utility(holder.values) > 2 * error ? challenger.point : holder.point;
}
