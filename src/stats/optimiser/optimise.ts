import { finalRace } from "./final-race.js";
import { Landscape } from "./landscape.js";
import { Aim, type Luck, type Objective, type Point, randomPoint, type Sample } from "./space.js";

/** This many points play with the same luck. */
const GROUP = 16;
const MOST_GROUPS = 100;
const GENERATIONS = 12;
const RACE_SHARE = 0.25;
const RACERS = 16;
/** Of the games for races: for trying the start's values where they seem to make no difference. */
const RESET_SHARE = 0.25;

interface Generation {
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
  // A smooth fit can put its summit just beyond a cliff, such as the attack at which a duel takes one more blow.
  // So the summit is raced against the start and against points nearby.
  const { start = [] } = objective;
  const known = start.filter((coordinate) => coordinate !== undefined);
  const candidates: Point[] = [];
  for (const point of [
    summit,
    ...(known.length === dimensions.length ? [known] : []),
    ...landscape.neighbours(summit).slice(0, RACERS - 5),
    ...landscape.promising(4 * RACERS),
  ]) {
    const isNew = !candidates.some((other) => other.join() === point.join());
    if (candidates.length < RACERS && isNew && (await objective.isValid(point))) candidates.push(point);
  }
  const flat = dimensions.map((_, d) => start[d] !== undefined && landscape.isFlat(summit, d));
  const resetGames = flat.includes(true) ? RESET_SHARE * (budget - games) : 0;
  const winner = await finalRace(objective, landscape.aim, candidates, budget - games - resetGames);
  // What makes no difference keeps its start, unless games show a cliff there that the fit missed.
  const reset = winner.map((coordinate, d) => (flat[d] ? (start[d] ?? coordinate) : coordinate));
  const canReset = reset.join() !== winner.join() && (await objective.isValid(reset));
  const best = canReset ? await finalRace(objective, landscape.aim, [reset, winner], resetGames) : winner;
  return { best, landscape, history };
}
