import type { Agent, AgentContext, Explain } from "../../../contract/agent.js";
import type { Rng } from "../../../contract/rng.js";
import type { AgentKind } from "../../../match/agent-kind.js";
import { compile } from "../rules/compiled.js";
import type { LanesMove } from "../rules/move.js";
import type { LanesRules } from "../rules/schema.js";
import type { LanesState } from "../state.js";
import { Appraiser } from "./appraiser.js";
import { Greedy, GREEDY_PRIORITIES } from "./greedy.js";
import { Narrator } from "./narrator.js";
import { Opening, OPENING_ROUNDS } from "./opening.js";
import { type DocumentedOptions, documentedOptions } from "./options.js";
import { situations } from "./procedures.js";
import { Strategy } from "./strategy.js";

/** The AI of the design: an opening for three rounds, then procedures. */
class Documented implements Agent<LanesState> {
  private readonly script: Opening | undefined;
  private readonly strategy: Strategy;
  private readonly narrator: Narrator | undefined;
  private readonly explain: Explain | undefined;

  constructor(
    private readonly options: DocumentedOptions,
    { rules, explain }: AgentContext<LanesRules>,
  ) {
    const { opening, weights, retreatChance } = options;
    const compiled = compile(rules);
    const appraiser = new Appraiser(compiled, weights);
    const scripted = opening === "documented" || opening === "fixed";
    this.explain = explain;
    this.narrator = explain && new Narrator(explain, weights);
    this.script = scripted ? new Opening(compiled, opening === "fixed", retreatChance, explain) : undefined;
    this.strategy = new Strategy(options, appraiser, this.narrator);
  }

  choose(state: LanesState, rng: Rng): LanesMove {
    if (state.round <= OPENING_ROUNDS) return this.open(state, rng);
    const { narrator, strategy } = this;
    return narrator ? narrator.during(() => strategy.next(state, rng)) : strategy.next(state, rng);
  }

  follow(state: LanesState): void {
    if (state.round <= OPENING_ROUNDS) this.script?.follow(state);
    this.strategy.forgetTurn();
  }

  private open(state: LanesState, rng: Rng): LanesMove {
    if (!this.script && this.options.opening === "random") {
      this.explain?.("Opening: a random move.");
      return state.randomMove(rng);
    }
    return (
      this.script?.next(state, rng) ?? new Greedy(state.compiled, GREEDY_PRIORITIES, this.explain).choose(state, rng)
    );
  }
}

export const documented: AgentKind<DocumentedOptions, LanesState, LanesRules> = {
  description: "The AI of the design: a scripted opening, then procedures picked by a dispatch table.",
  options: documentedOptions,
  direct: true,
  create: (options, context) => new Documented(options, context),
  review({ dispatch }, { lanes }) {
    const possible = situations(lanes).map((counts) => counts.join("-"));
    return Object.keys(dispatch)
      .filter((key) => !possible.includes(key))
      .map((key) => ({ path: ["dispatch", key], message: `this never comes up on ${lanes} lanes`, warning: true }));
  },
};
