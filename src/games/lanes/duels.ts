import type { Row } from "../../core/table.js";
import { HEALTH, WINNER } from "./battle.js";
import { boardOf } from "./board.js";
import type { LanesRules } from "./rules.js";

/** Each type alone against each. */
export function duels(rules: LanesRules): Row[] {
  const { battles, typeNames } = boardOf(rules);
  return typeNames.flatMap((unit, i) =>
    typeNames.map((enemy, j) => {
      const at = battles.fight(i + 1, j + 1);
      const winner = battles.outcomes[at + WINNER];
      const result = winner > 0 ? "wins" : winner < 0 ? "loses" : battles.ownFallen > 0 ? "both fall" : "stalls";
      return { unit, enemy, result, health_lead: battles.outcomes[at + HEALTH] };
    }),
  );
}
