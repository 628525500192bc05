import { otherSeat } from "../../contract/state.js";
import type { Match } from "../../match/referee.js";
import type { Collector } from "./collector.js";

/** `Tally.ban`, where the agent goes without this feature and its opponent doesn't. */
export function ban(feature: string, { randomOpening }: Match): Collector {
  const counts = { broken: 0, used: 0, won: 0 };
  const hasUsed = [false, false];
  let openingEnd = 0;
  return {
    begin(state) {
      hasUsed.fill(false);
      openingEnd = randomOpening === 0 ? 0 : (state.turns ?? 0) + 2 * randomOpening;
    },
    move(state, move, turns) {
      const seat = state.toMove;
      // The moves of the random opening are neither agent's.
      if (seat === "chance" || turns < openingEnd) return;
      hasUsed[seat] ||= state.features?.(move).includes(feature) ?? false;
    },
    end({ seat, result }) {
      if (hasUsed[seat]) counts.broken++;
      if (!hasUsed[otherSeat(seat)]) return;
      counts.used++;
      if (result === 0) counts.won++;
    },
    finish: () => ({ tally: { ban: counts } }),
  };
}
