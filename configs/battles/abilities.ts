import { defineBattle, type Fighter, type Rng, z } from "sparring";

// To add an ability, put its word into this list, and use `amount` on it below.
const WORDS = ["heals", "thorns", "stuns"] as const;

/** One ability, such as "Heals 2" or "Stuns 25%". */
const ABILITY = new RegExp(`^(${WORDS.join("|")})\\s*(\\d+(?:\\.\\d+)?)\\s*%?$`, "i");

/** A cell may have several, as in "Heals 2, Thorns 1". */
const entriesOf = (cell: string): string[] =>
  cell
    .split(/[,;]/)
    .map((entry) => entry.trim())
    .filter(Boolean);

type Unit = Fighter<{ abilities: string }>;

/** Reading text is slow, so each cell is read only once. */
const known = new Map<string, Map<string, number>>();

/** The number after a word in the unit's cell; 0 if it lacks that ability. */
function amount({ stats: { abilities } }: Unit, word: (typeof WORDS)[number]): number {
  let amounts = known.get(abilities);
  if (!amounts) {
    amounts = new Map();
    for (const entry of entriesOf(abilities)) {
      const found = ABILITY.exec(entry);
      if (found) amounts.set(found[1].toLowerCase(), Number(found[2]));
    }
    known.set(abilities, amounts);
  }
  return amounts.get(word) ?? 0;
}

const isStanding = ({ hp }: Unit): boolean => hp > 0;

/** "Stuns 25%": the chance that the enemy loses its blow. A trial battle always draws 0.5 here. */
function stuns(unit: Unit, rng: Rng): boolean {
  const chance = amount(unit, "stuns") / 100;
  return chance > 0 && rng.next() < chance;
}

/** "Heals 2": each unit behind the foremost gives it so many hit points, up to its full health. */
function heal([foremost, ...behind]: Unit[]): void {
  for (const unit of behind) foremost.hp = Math.min(foremost.stats.hp, foremost.hp + amount(unit, "heals"));
}

/** The two in front strike each other, as in a duel. If both sides outlast 100 exchanges, the lane stalls. */
export default defineBattle({
  stats: z.object({
    // `damage` goes by the stats that are listed here. Add `hit`, `dodge` or `crit` if your sheet has them.
    defense: z.number().min(0).default(0),
    // The sheet's column "Abilities". A misspelt ability is refused, so that it can't go unnoticed.
    abilities: z
      .string()
      .refine(
        (cell) => entriesOf(cell).every((entry) => ABILITY.test(entry)),
        `expected a word and a number, such as "Heals 2"; the words are ${WORDS.join(", ")}`,
      )
      .default(""),
  }),
  fight(sides, context) {
    for (let exchange = 0; exchange < 100; exchange++) {
      const [first, second] = sides.map((side) => side.filter(isStanding));
      if (first.length === 0 || second.length === 0) return first.length > 0 ? 0 : second.length > 0 ? 1 : null;
      heal(first);
      heal(second);
      const ours = first[0];
      const theirs = second[0];
      // `damage` knows the dice, the armour and the elements. Both blows are worked out before either lands.
      const dealt = stuns(theirs, context.rng) ? 0 : context.damage(ours, theirs);
      const taken = stuns(ours, context.rng) ? 0 : context.damage(theirs, ours);
      // "Thorns 1": whoever wounds this unit loses so many hit points.
      ours.hp -= taken + (dealt > 0 ? amount(theirs, "thorns") : 0);
      theirs.hp -= dealt + (taken > 0 ? amount(ours, "thorns") : 0);
    }
    return null;
  },
});
