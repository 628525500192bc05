import type { Match } from "../../match/referee.js";
import type { Collector } from "./collector.js";

/** `Tally.offers`. It lists the moves of every position, so a few games must do. */
export function offers({ game, rules }: Match): Collector {
  const features = game.features?.(rules) ?? [];
  const counts = new Map(features.map((feature) => [feature, 0]));
  const inThisTurn = new Set<string>();
  let turns = 0;
  return {
    turn() {
      turns++;
      inThisTurn.clear();
    },
    move(state) {
      if (state.toMove === "chance") return;
      for (const move of state.legalMoves()) {
        for (const feature of state.features?.(move) ?? []) {
          if (!inThisTurn.has(feature)) counts.set(feature, (counts.get(feature) ?? 0) + 1);
          inThisTurn.add(feature);
        }
      }
    },
    finish: () => ({ tally: { offers: [turns, ...features.map((feature) => counts.get(feature) ?? 0)] } }),
  };
}
