import { defineBattle, type Fighter, z } from "sparring";

type Unit = Fighter<{ heal: number }>;

/** What the units that have arrived do to their target in one step. */
function damage(side: Unit[], target: Unit, reach: number): number {
  let sum = 0;
  for (const { cell, hp, stats } of side)
    if (hp > 0 && cell <= reach) sum += stats.attack * (stats.against[target.type] ?? 1);
  return sum;
}

/** The hit points of their own foremost, once they have healed it. */
function healed(side: Unit[], foremost: Unit, reach: number): number {
  let sum = 0;
  for (const { cell, hp, stats } of side) if (hp > 0 && cell <= reach) sum += stats.heal;
  return Math.min(foremost.stats.hp, foremost.hp + sum);
}

const isStanding = ({ hp }: Unit): boolean => hp > 0;

/** The armies march at each other, a cell at each step. So a unit that stands far back joins the fight late. */
export default defineBattle({
  options: z.object({ reach: z.number().int().min(1).default(2) }),
  stats: z.object({ heal: z.number().min(0).default(0) }),
  fight([first, second], { options }) {
    for (let reach = options.reach; reach < options.reach + 40; reach++) {
      const ours = first.find(isStanding);
      const theirs = second.find(isStanding);
      if (!ours || !theirs) return ours ? 0 : theirs ? 1 : null;
      // Both are worked out before either lands, so that neither side has an edge.
      const left = healed(first, ours, reach) - damage(second, ours, reach);
      theirs.hp = healed(second, theirs, reach) - damage(first, theirs, reach);
      ours.hp = left;
    }
    return null;
  },
});
