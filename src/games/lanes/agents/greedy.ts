import type { Agent, Explain } from "../../../contract/agent.js";
import type { Rng } from "../../../contract/rng.js";
import type { CompiledRules } from "../rules/compiled.js";
import type { LanesMove } from "../rules/move.js";
import type { LanesState } from "../state.js";
import { Appraiser, type Judgement } from "./appraiser.js";
import { deployFavourably } from "./deploy.js";
import { Narrator } from "./narrator.js";
import { TIE } from "./shortlist.js";
import type { Priorities } from "./value.js";

/** About the point difference of the next battle. */
export const GREEDY_PRIORITIES: Priorities = { bonus: 1, block: 1, counter: 1, margin: 0.01 };

export class Greedy implements Agent<LanesState> {
  private readonly appraiser: Appraiser;
  private readonly narrator: Narrator | undefined;

  constructor(compiled: CompiledRules, given: Judgement = { weights: GREEDY_PRIORITIES }, explain?: Explain) {
    // By the next battle alone, it would buy whatever wins that most cheaply, and be outgrown.
    const judgement = compiled.isPriced ? { ...given, isThrifty: true } : given;
    this.appraiser = new Appraiser(compiled, judgement, explain !== undefined);
    this.narrator = explain && new Narrator(explain, this.appraiser.best, judgement);
  }

  choose(state: LanesState, rng: Rng): LanesMove {
    const { appraiser, narrator } = this;
    const { best } = appraiser;
    const side = state.side(state.toMove);
    appraiser.face(state, rng);
    narrator?.begin();
    if (side.mayJump() || side.mayConvert()) {
      best.clear(TIE);
      appraiser.offerActions();
      if (best.size > 0) {
        const move = best.pick(rng);
        narrator?.moves(state, "Best jump or conversion", move);
        return move;
      }
      narrator?.say("No jump or conversion raises the value.");
    }
    return deployFavourably(state, appraiser, state.compiled.allLanes, rng, narrator);
  }
}
