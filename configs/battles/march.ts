import { defineBattle, type Fighter, z } from "sparring";

type Unit = Fighter<{ heal: number }>;

/** What the units that have arrived do in one step: the damage to their target, and the healing of their own foremost. */
function deeds(side: Unit[], target: Unit, reach: number): { damage: number; healing: number } {
  const arrived = side.filter(({ cell }) => cell <= reach);
  return {
    damage: arrived.reduce((sum, { stats }) => sum + stats.attack * (stats.against[target.type] ?? 1), 0),
    healing: arrived.reduce((sum, { stats }) => sum + stats.heal, 0),
  };
}

/** The armies march at each other, a cell at each step. So a unit that stands far back joins the fight late. */
export default defineBattle({
  options: z.object({ reach: z.number().int().min(1).default(2) }),
  stats: z.object({ heal: z.number().min(0).default(0) }),
  fight(sides, { options }) {
    for (let step = 0; step < 40; step++) {
      const [first, second] = sides.map((side) => side.filter(({ hp }) => hp > 0));
      if (first.length === 0 || second.length === 0) return first.length > 0 ? 0 : second.length > 0 ? 1 : null;
      // Both are worked out before either lands, so that neither side has an edge.
      const [ofFirst, ofSecond] = [
        deeds(first, second[0], options.reach + step),
        deeds(second, first[0], options.reach + step),
      ];
      first[0].hp = Math.min(first[0].stats.hp, first[0].hp + ofFirst.healing) - ofSecond.damage;
      second[0].hp = Math.min(second[0].stats.hp, second[0].hp + ofSecond.healing) - ofFirst.damage;
    }
    return null;
  },
});
