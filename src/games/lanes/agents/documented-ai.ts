import { Script, type ScriptContext } from "../../../agents/script.js";
import type { Agent, Explain } from "../../../contract/agent.js";
import type { Rng } from "../../../contract/rng.js";
import { compile } from "../rules/compiled.js";
import type { LanesMove } from "../rules/move.js";
import type { LanesRules } from "../rules/schema.js";
import { LanesState } from "../state.js";
import { Appraiser } from "./appraiser.js";
import { Greedy, GREEDY_PRIORITIES } from "./greedy.js";
import { Narrator } from "./narrator.js";
import { Opening, OPENING_ROUNDS, openingRoundsOf } from "./opening.js";
import type { DocumentedOptions } from "./options.js";
import { Strategy } from "./strategy.js";

/** The AI of the design: an opening for three rounds, then procedures. */
export class Documented implements Agent<LanesState> {
  private readonly script: Opening | undefined;
  private readonly listed: Script | undefined;
  private readonly openingRounds = openingRoundsOf(this.options);
  private readonly strategy: Strategy;
  private readonly explain: Explain | undefined;

  constructor(
    private readonly options: DocumentedOptions,
    context: ScriptContext<LanesRules>,
  ) {
    const { rules, explain } = context;
    const { opening, retreatChance } = options;
    this.listed = typeof opening === "string" ? undefined : new Script(opening, context);
    const compiled = compile(rules);
    const appraiser = new Appraiser(compiled, options, explain !== undefined);
    const scripted = opening === "documented" || opening === "fixed";
    this.explain = explain;
    const narrator = explain && new Narrator(explain, appraiser.best, options);
    this.script = scripted ? new Opening(compiled, opening === "fixed", retreatChance, explain) : undefined;
    this.strategy = new Strategy(options, appraiser, narrator);
  }

  choose(state: LanesState, rng: Rng): LanesMove {
    if (state.round <= this.openingRounds) return this.open(state, rng);
    return this.strategy.next(state, rng);
  }

  follow(state: LanesState): void {
    if (state.round <= OPENING_ROUNDS) this.script?.follow(state);
    this.listed?.rewind();
    this.strategy.forgetTurn();
  }

  /** Makes a new agent ready for a turn in the middle of a game. */
  resume(state: LanesState, rng: Rng): this {
    if (state.round <= OPENING_ROUNDS) this.script?.resume(state, rng);
    return this;
  }

  private open(state: LanesState, rng: Rng): LanesMove {
    const { opening, noise } = this.options;
    if (opening === "random") {
      this.explain?.("Opening: a random move.");
      return state.randomMove(rng);
    }
    const move = (this.listed?.next(state, state.round - 1) as LanesMove | undefined) ?? this.script?.next(state, rng);
    return move ?? new Greedy(state.compiled, { weights: GREEDY_PRIORITIES, noise }, this.explain).choose(state, rng);
  }
}
