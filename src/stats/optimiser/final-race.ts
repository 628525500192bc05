import { race, type Round } from "../race.js";
import type { Aim, Objective, Point } from "./space.js";

/** A round is played in this many blocks, whose scatter shows how much of a lead is luck. */
const BLOCKS = 6;

/** The figures of a point in each block of a round. */
type Blocks = (readonly number[])[];

/** Races the points. The first one wins unless another clearly beats it. */
export async function finalRace(
  objective: Objective,
  aim: Aim,
  points: readonly Point[],
  budget: number,
): Promise<Point> {
  const count = Math.ceil(Math.log2(points.length));
  const rounds = Array.from({ length: count }, (_, i): Round => {
    const size = Math.ceil(points.length / 2 ** i);
    return { size, pairs: Math.floor(budget / count / BLOCKS / size / objective.gamesPerPair) };
  });
  if (count === 0 || rounds[0].pairs === 0) return points[0];
  const pairsOfBlock = rounds.flatMap(({ pairs }) => new Array<number>(BLOCKS).fill(pairs));
  const mean = (values: readonly number[]): number =>
    values.reduce((sum, value, i) => sum + value * pairsOfBlock[i], 0) /
    values.reduce((sum, _, i) => sum + pairsOfBlock[i], 0);

  const finalists = await race<Point, Blocks>(points, rounds, {
    async play(left, pairs) {
      const measured = await objective.measure(new Array<typeof left>(BLOCKS).fill(left), pairs);
      return left.map((_, i) => measured.filter((_, k) => k % left.length === i).map(({ values }) => values));
    },
    value: (results) => aim.utility(aim.scales.map((_, j) => mean(results.flat().map((values) => values[j])))),
  });
  const [winner, loser] = finalists;
  const [own, other] = finalists.map(({ results }) => results.flat().map((values) => aim.utility(values)));
  const leads = own.map((utility, i) => utility - other[i]);
  const error = Math.sqrt(mean(leads.map((lead) => (lead - mean(leads)) ** 2)) / (leads.length - 1));
  return winner.value - loser.value > 2 * error ? winner.candidate : points[0];
}
