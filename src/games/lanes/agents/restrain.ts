import type { Agent } from "../../../contract/agent.js";
import { compile } from "../rules/compiled.js";
import { banOf } from "../rules/features.js";
import type { LanesRules } from "../rules/schema.js";
import type { LanesState } from "../state.js";

/** The restriction lasts only while the agent chooses: neither its opponent nor a random opening may see it. */
export function restrain(agent: Agent<LanesState>, rules: LanesRules, features: readonly string[]): Agent<LanesState> {
  const ban = banOf(compile(rules), features);
  return {
    choose(state, rng) {
      const side = state.side(state.toMove);
      const { permitted } = side;
      side.forbid(ban);
      const move = agent.choose(state, rng);
      side.permitted = permitted;
      return move;
    },
    follow: (state) => agent.follow?.(state),
  };
}
