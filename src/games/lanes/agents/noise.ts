import type { Agent, Explain } from "../../../contract/agent.js";
import { LanesState } from "../state.js";
import { best } from "./shortlist.js";

/** Makes an agent misjudge, so that its mistakes are near misses. */
export function withNoise(agent: Agent<LanesState>, noise = 0, explain?: Explain): Agent<LanesState> {
  if (noise === 0) return agent;
  return {
    choose(state, rng) {
      explain?.(`Noise: it sees each of the values below off by up to ${noise}.`);
      best.error = () => noise * (2 * rng.next() - 1);
      try {
        return agent.choose(state, rng);
      } finally {
        best.error = undefined;
      }
    },
    follow: (state) => agent.follow?.(state),
  };
}
