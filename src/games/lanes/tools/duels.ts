import type { Row } from "../../../contract/table.js";
import { HEALTH, WINNER } from "../battle/outcomes.js";
import { alone } from "../battle/queue.js";
import { compile } from "../rules/compiled.js";
import type { LanesRules } from "../rules/schema.js";

/** Each type alone against each. */
export function duels(rules: LanesRules): Row[] {
  const { battles, typeNames } = compile(rules);
  return typeNames.flatMap((unit, i) =>
    typeNames.map((enemy, j) => {
      const at = battles.fight(alone(i + 1), alone(j + 1));
      const winner = battles.outcomes[at + WINNER];
      const result = winner > 0 ? "wins" : winner < 0 ? "loses" : battles.ownFallen > 0 ? "both fall" : "stalls";
      return { unit, enemy, result, health_lead: battles.outcomes[at + HEALTH] };
    }),
  );
}
