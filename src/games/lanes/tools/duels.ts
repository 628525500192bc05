import type { Duel } from "../../../contract/game.js";
import { Field } from "../battle/field.js";
import { Roster } from "../battle/roster.js";
import { compile } from "../rules/compiled.js";
import { Deck } from "../rules/deck.js";
import { Grid } from "../rules/grid.js";
import type { LanesRules } from "../rules/schema.js";
import { spotOf } from "../rules/spot.js";

/** The rows grow with the square of the types. */
const MOST_TYPES = 60;

/** Each type alone against each, on the front mark, by mean damage. A large table gets none. */
export function duels(rules: LanesRules): Duel[] {
  const compiled = compile(rules);
  const { typeNames, typesByName } = compiled;
  if (typeNames.length > MOST_TYPES) return [];
  const grids = [...typesByName.values()].map((type) => {
    const grid = Grid.empty(new Deck(compiled, [type]), 1);
    grid.put(spotOf(0, rules.frontCell - 1), type);
    return grid;
  });
  return typeNames.flatMap((unit, i) =>
    typeNames.map((enemy, j) => {
      const field = new Field(new Roster(compiled, grids[i].deck, grids[j].deck), 0);
      const { winner, health } = field.fight(grids[i].formationIn(0), grids[j].formationIn(0));
      const hasFallen = field.hasFallen(0, 0) || field.hasFallen(1, 0);
      const result = winner > 0 ? "wins" : winner < 0 ? "loses" : hasFallen ? "both fall" : "stalls";
      return { unit, enemy, result, health_lead: health };
    }),
  );
}
