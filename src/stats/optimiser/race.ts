import type { Aim, Objective, Point } from "./space.js";

/** A round is played in this many blocks, whose scatter shows how much of a lead is luck. */
const BLOCKS = 6;

interface Entrant {
  readonly point: Point;
  /** The figures of each block so far. All entrants played a block on the same luck. */
  readonly blocks: (readonly number[])[];
}

/**
 * A smooth fit can put its summit just beyond a cliff, such as the attack at which a duel takes one more blow, or a
 * weight of exactly 0. So the first entrant plays beside the others, the worse half of them leaving each round,
 * and stays unless it is clearly beaten.
 */
export async function race(objective: Objective, aim: Aim, points: readonly Point[], budget: number): Promise<Point> {
  let field = points.map((point): Entrant => ({ point, blocks: [] }));
  const pairsOfBlock: number[] = [];
  const mean = (values: readonly number[]): number =>
    values.reduce((sum, value, i) => sum + value * pairsOfBlock[i], 0) /
    pairsOfBlock.reduce((sum, pairs) => sum + pairs, 0);
  const utility = ({ blocks }: Entrant): number =>
    aim.utility(aim.scales.map((_, j) => mean(blocks.map((values) => values[j]))));

  const rounds = Math.ceil(Math.log2(field.length));
  for (let round = 0; round < rounds; round++) {
    const pairs = Math.floor(budget / rounds / BLOCKS / field.length / objective.gamesPerPair);
    if (pairs === 0) return points[0];
    const measured = await objective.measure(
      Array.from({ length: BLOCKS }, () => field.map(({ point }) => point)),
      pairs,
    );
    measured.forEach(({ values }, i) => field[i % field.length].blocks.push(values));
    pairsOfBlock.push(...new Array<number>(BLOCKS).fill(pairs));
    const [holder, ...rest] = field;
    field = [
      holder,
      ...rest.sort((a, b) => utility(b) - utility(a)).slice(0, Math.max(1, Math.ceil(field.length / 2) - 1)),
    ];
  }
  const [holder, challenger] = field;
  if (!challenger) return holder.point;
  const leads = challenger.blocks.map((values, i) => aim.utility(values) - aim.utility(holder.blocks[i]));
  const error = Math.sqrt(mean(leads.map((lead) => (lead - mean(leads)) ** 2)) / (leads.length - 1));
  return utility(challenger) - utility(holder) > 2 * error ? challenger.point : holder.point;
}
