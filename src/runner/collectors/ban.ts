import type { Match } from "../../match/referee.js";
import { AGENT, OPPONENT, type Seating } from "../../match/seating.js";
import type { Collector } from "./collector.js";

/** `Tally.ban`, where the agent goes without this feature and its opponent doesn't. */
export function ban(feature: string, { randomOpening, seats }: Match): Collector {
  const counts = { broken: 0, used: 0, won: 0 };
  const hasUsed = [false, false];
  let seating: Seating;
  let openingEnd = 0;
  return {
    begin(state, next) {
      seating = next;
      openingEnd = randomOpening === 0 ? 0 : (state.turns ?? 0) + seats * randomOpening;
    },
    move(state, move, turns) {
      const seat = state.toMove;
      // The moves of the random opening are neither agent's.
      if (seat === "chance" || turns < openingEnd) return;
      if (seat !== seating.agent && seat !== seating.opponent) return;
      hasUsed[seating.players[seat]] ||= state.features?.(move).includes(feature) ?? false;
    },
    end({ result }) {
      if (hasUsed[AGENT]) counts.broken++;
      if (hasUsed[OPPONENT]) counts.used++;
      if (hasUsed[OPPONENT] && result === 0) counts.won++;
      hasUsed.fill(false);
    },
    finish: () => ({ tally: { ban: counts } }),
  };
}
