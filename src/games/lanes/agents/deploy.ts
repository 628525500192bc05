import type { Rng } from "../../../contract/rng.js";
import { only } from "../../../util/small-set.js";
import { NO_SLOTS, onlySlot, type SlotSet } from "../rules/deck.js";
import { type LanesMove, PASS_MOVE } from "../rules/move.js";
import type { LaneSet } from "../rules/spot.js";
import type { LanesState } from "../state.js";
import type { Appraiser } from "./appraiser.js";
import { Baskets } from "./baskets.js";
import type { Narrator } from "./narrator.js";

/** The most favourable deployment in these lanes, or in any where they are full. Where units are bought, the next purchase. */
export function deployFavourably(
  state: LanesState,
  appraiser: Appraiser,
  wanted: LaneSet,
  rng: Rng,
  narrator?: Narrator,
): LanesMove {
  const { compiled, best } = appraiser;
  const { allLanes, isPriced } = compiled;
  const side = state.side(state.toMove);
  const isFull = wanted !== allLanes && !side.hasRoomIn(wanted);
  if (isFull) narrator?.say("No free cell in the lanes meant for the new unit, so any lane will do.");
  const lanes = isFull ? allLanes : wanted;
  const slots = isPriced ? firstPurchase(state, appraiser, lanes, rng, narrator) : side.deployable();
  best.clear();
  appraiser.offerDeployments(lanes, slots);
  if (best.size === 0) {
    if (side.mayPass()) return PASS_MOVE;
    // `without` forbids every type, and lets a deployment through only when nothing else is left.
    appraiser.offerActions();
  }
  const move = best.pick(rng);
  narrator?.moves(state, "Deploy", move);
  return move;
}

/** The type with which the best basket begins, if any is worth its gold. */
function firstPurchase(
  state: LanesState,
  { value, best }: Appraiser,
  lanes: LaneSet,
  rng: Rng,
  narrator?: Narrator,
): SlotSet {
  const side = state.side(state.toMove);
  const baskets = new Baskets(side, value, lanes).all(side.gold);
  best.clear();
  baskets.forEach(({ gain }, i) => best.offer(gain, i, only(0)));
  const chosen = best.size > 0 ? baskets[best.pick(rng)] : undefined;
  narrator?.baskets(state, baskets, chosen);
  return chosen ? onlySlot(chosen.slots[0]) : NO_SLOTS;
}
