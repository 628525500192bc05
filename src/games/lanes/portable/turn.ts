import type { Explain } from "../../../contract/agent.js";
import type { Game } from "../../../contract/game.js";
import type { Rng } from "../../../contract/rng.js";
import { withMistakes } from "../../../match/handicap.js";
import type { AgentSpec } from "../../../match/spec.js";
import type { TypedPosition } from "../../tools/positions.js";
import { Documented } from "../agents/documented-ai.js";
import { Greedy } from "../agents/greedy.js";
import type { DocumentedOptions } from "../agents/options.js";
import { restrain } from "../agents/restrain.js";
import { newGame } from "../new-game.js";
import type { LanesLoadout } from "../rules/loadout.js";
import type { LanesMove } from "../rules/move.js";
import type { LanesRules } from "../rules/schema.js";
import type { LanesState } from "../state.js";
import { positions } from "../text/positions.js";

/** One whole turn of a `documented` or `greedy` agent from a typed position, a move at a time. Nothing is remembered. */
export function* turnOf(
  agent: AgentSpec,
  rules: LanesRules,
  typed: TypedPosition,
  rng: Rng,
  explain?: Explain,
): Generator<[LanesMove, LanesState]> {
  const { seat } = typed;
  const loadout = agent.loadout as LanesLoadout;
  const state = newGame(rules, { loadouts: [loadout, loadout] });
  positions.setUp(state, typed);
  positions.handTo(state, seat);
  const options = agent as AgentSpec & DocumentedOptions;
  const { mistakeRate = 0, without = [] } = agent;
  const context = { game: { hasIsLegal: true } as Game<LanesRules>, rules, seat, explain };
  const plain =
    agent.type === "greedy"
      ? new Greedy(state.compiled, options, explain)
      : new Documented(options, context).resume(state, rng);
  const player = restrain(mistakeRate > 0 ? withMistakes(plain, mistakeRate) : plain, rules, without);
  for (;;) {
    const move = player.choose(state, rng) as LanesMove;
    yield [move, state];
    if (state.endsTurn(move)) return;
    state.play(move);
  }
}
