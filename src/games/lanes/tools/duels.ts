import type { Duel } from "../../../contract/game.js";
import { compile } from "../rules/compiled.js";
import { Deck } from "../rules/deck.js";
import type { Formation } from "../rules/formation.js";
import { Grid } from "../rules/grid.js";
import { spotOf } from "../rules/move.js";
import type { LanesRules } from "../rules/schema.js";

/** The rows grow with the square of the types. */
const MOST_TYPES = 60;
const AT_A_TIME = 20;

/** Each type alone against each, on the front mark, by mean damage. A large table gets none. */
export function duels(rules: LanesRules): Duel[] {
  const compiled = compile(rules);
  const { typeNames, typesByName } = compiled;
  if (typeNames.length > MOST_TYPES) return [];
  const types = [...typesByName.values()];
  const decks = types
    .filter((_, i) => i % AT_A_TIME === 0)
    .map((first) => new Deck(compiled, types.slice(first - 1, first - 1 + AT_A_TIME)));
  const fields = decks.map((own) => decks.map((other) => compiled.trialsBetween(own, other)[0].field));
  const deckAt = (i: number): number => Math.floor(i / AT_A_TIME);
  const singles = types.map((type, i): Formation => {
    const grid = Grid.empty(decks[deckAt(i)], 1);
    grid.put(spotOf(0, rules.frontCell - 1), type);
    return grid.formationIn(0);
  });
  return typeNames.flatMap((unit, i) =>
    typeNames.map((enemy, j) => {
      const field = fields[deckAt(i)][deckAt(j)];
      const { winner, health } = field.fight(singles[i], singles[j]);
      const hasFallen = field.hasFallen(0, 0) || field.hasFallen(1, 0);
      const result = winner > 0 ? "wins" : winner < 0 ? "loses" : hasFallen ? "both fall" : "stalls";
      return { unit, enemy, result, health_lead: health };
    }),
  );
}
