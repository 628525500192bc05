import type { Row } from "../../../contract/table.js";
import { HEALTH, WINNER } from "../battle/outcomes.js";
import { NOBODY, type Queue, replaced } from "../battle/queue.js";
import { compile } from "../rules/compiled.js";
import type { LanesRules } from "../rules/schema.js";

/** Each type alone against each, on the front mark. */
export function duels(rules: LanesRules): Row[] {
  const { battles, typeNames, seesCells, width } = compile(rules);
  const single = (type: number): Queue => replaced(NOBODY, seesCells ? rules.frontCell - 1 : 0, 0, type, width);
  return typeNames.flatMap((unit, i) =>
    typeNames.map((enemy, j) => {
      const fallen = battles.fallen(single(i + 1), single(j + 1));
      const at = battles.outcome(single(i + 1), single(j + 1));
      const winner = battles.outcomes[at + WINNER];
      const result = winner > 0 ? "wins" : winner < 0 ? "loses" : fallen !== 0 ? "both fall" : "stalls";
      return { unit, enemy, result, health_lead: battles.outcomes[at + HEALTH] };
    }),
  );
}
