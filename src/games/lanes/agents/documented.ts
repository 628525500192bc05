import { Script, unreadable } from "../../../agents/script.js";
import type { Agent, AgentContext, Explain } from "../../../contract/agent.js";
import type { Rng } from "../../../contract/rng.js";
import type { AgentKind } from "../../../match/agent-kind.js";
import { compile } from "../rules/compiled.js";
import type { LanesMove } from "../rules/move.js";
import type { LanesRules } from "../rules/schema.js";
import { type LanesState, newGame } from "../state.js";
import { appraiserFor } from "./cell-appraiser.js";
import { Greedy, GREEDY_PRIORITIES } from "./greedy.js";
import { Narrator } from "./narrator.js";
import { withNoise } from "./noise.js";
import { Opening, OPENING_ROUNDS } from "./opening.js";
import { documentedOptions, type DocumentedOptions, openingRoundsOf } from "./options.js";
import { situations } from "./procedures.js";
import { Strategy } from "./strategy.js";

/** The AI of the design: an opening for three rounds, then procedures. */
class Documented implements Agent<LanesState> {
  private readonly script: Opening | undefined;
  private readonly listed: Script | undefined;
  private readonly openingRounds: number;
  private readonly strategy: Strategy;
  private readonly narrator: Narrator | undefined;
  private readonly explain: Explain | undefined;

  constructor(
    private readonly options: DocumentedOptions,
    context: AgentContext<LanesRules>,
  ) {
    const { rules, explain } = context;
    const { opening, weights, retreatChance } = options;
    this.openingRounds = openingRoundsOf(options);
    this.listed = typeof opening === "string" ? undefined : new Script(opening, context);
    const compiled = compile(rules);
    const appraiser = appraiserFor(compiled, weights);
    const scripted = opening === "documented" || opening === "fixed";
    this.explain = explain;
    this.narrator = explain && new Narrator(explain, weights);
    this.script = scripted ? new Opening(compiled, opening === "fixed", retreatChance, explain) : undefined;
    this.strategy = new Strategy(options, appraiser, this.narrator);
  }

  choose(state: LanesState, rng: Rng): LanesMove {
    if (state.round <= this.openingRounds) return this.open(state, rng);
    const { narrator, strategy } = this;
    return narrator ? narrator.during(() => strategy.next(state, rng)) : strategy.next(state, rng);
  }

  follow(state: LanesState): void {
    if (state.round <= OPENING_ROUNDS) this.script?.follow(state);
    this.listed?.rewind();
    this.strategy.forgetTurn();
  }

  private open(state: LanesState, rng: Rng): LanesMove {
    if (!this.script && this.options.opening === "random") {
      this.explain?.("Opening: a random move.");
      return state.randomMove(rng);
    }
    return (
      (this.listed
        ? (this.listed.next(state, state.round - 1) as LanesMove | undefined)
        : this.script?.next(state, rng)) ??
      new Greedy(state.compiled, GREEDY_PRIORITIES, this.explain).choose(state, rng)
    );
  }
}

export const documented: AgentKind<DocumentedOptions, LanesState, LanesRules> = {
  description: "The AI of the design: a scripted opening, then procedures picked by a dispatch table.",
  options: documentedOptions,
  direct: true,
  create: (options, context) => withNoise(new Documented(options, context), options.noise, context.explain),
  review({ dispatch, opening }, rules) {
    const possible = situations(rules.lanes).map((counts) => counts.join("-"));
    const idle = Object.keys(dispatch)
      .filter((key) => !possible.includes(key))
      .map((key) => ({
        path: ["dispatch", key],
        message: `this never comes up on ${rules.lanes} lanes`,
        warning: true,
      }));
    return [...idle, ...(typeof opening === "string" ? [] : unreadable("opening", opening, newGame(rules)))];
  },
};
