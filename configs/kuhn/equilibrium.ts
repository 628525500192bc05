import { defineAgent } from "sparring";
import type { Kuhn } from "./kuhn.js";

/** The chance to bet or to call, by the card and the moves so far. Anywhere else it passes. No play gains on this. */
const BETS: Record<string, number> = {
  "K pass": 1,
  "J pass": 1 / 3,
  "K bet": 1,
  "Q bet": 1 / 3,
  "K pass bet": 1,
  "Q pass bet": 1 / 3,
};

export default defineAgent({
  create: (_, { seat }) => ({
    choose: (view: Kuhn, rng) => (rng.next() < (BETS[view.infoKey(seat)] ?? 0) ? "bet" : "pass"),
  }),
});
