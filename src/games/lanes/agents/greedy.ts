import type { Agent, Explain } from "../../../contract/agent.js";
import type { Rng } from "../../../contract/rng.js";
import type { CompiledRules } from "../rules/compiled.js";
import { type LaneSet, type LanesMove, MAY_CONVERT, MAY_JUMP, PASS_MOVE } from "../rules/move.js";
import type { LanesState } from "../state.js";
import { Appraiser } from "./appraiser.js";
import { appraiserFor } from "./cell-appraiser.js";
import { Narrator } from "./narrator.js";
import { best, TIE } from "./shortlist.js";
import type { Priorities } from "./value.js";

/** About the point difference of the next battle. */
export const GREEDY_PRIORITIES: Priorities = { bonus: 1, block: 1, counter: 1, margin: 0.01 };

/** The most favourable deployment in these lanes, or in any where they are full. */
export function deployFavourably(
  state: LanesState,
  appraiser: Appraiser,
  lanes: LaneSet,
  rng: Rng,
  narrator?: Narrator,
): LanesMove {
  const { compiled } = appraiser;
  const allowance = state.allowance();
  best.clear();
  appraiser.offerDeployments(lanes, allowance);
  if (best.size === 0) {
    if (lanes !== compiled.allLanes)
      narrator?.say("No free cell in the lanes meant for the new unit, so any lane will do.");
    appraiser.offerDeployments(compiled.allLanes, allowance);
  }
  if (best.size === 0) {
    if (state.isLegal(PASS_MOVE)) return PASS_MOVE;
    // `without` forbids every type, and lets a deployment through only when nothing else is left.
    appraiser.offerActions(allowance);
  }
  const move = best.pick(rng);
  narrator?.moves(state, "Deploy", move);
  return move;
}

export class Greedy implements Agent<LanesState> {
  private readonly appraiser: Appraiser;
  private readonly narrator: Narrator | undefined;

  constructor(compiled: CompiledRules, priorities = GREEDY_PRIORITIES, explain?: Explain) {
    this.appraiser = appraiserFor(compiled, priorities);
    this.narrator = explain && new Narrator(explain, priorities);
  }

  choose(state: LanesState, rng: Rng): LanesMove {
    return this.narrator ? this.narrator.during(() => this.decide(state, rng)) : this.decide(state, rng);
  }

  private decide(state: LanesState, rng: Rng): LanesMove {
    const { appraiser, narrator } = this;
    const allowance = state.allowance();
    appraiser.face(state);
    if (allowance & (MAY_JUMP | MAY_CONVERT)) {
      best.clear(TIE);
      appraiser.offerActions(allowance);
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
