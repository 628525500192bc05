import type { Agent, Explain } from "../contract/agent.js";
import type { Shortcuts } from "../contract/game.js";
import { type Move, randomMove, type Seat, type State } from "../contract/state.js";
import type { OwnAgent } from "./agent-kind.js";

/** Makes each move a random one with the chance `rate`. */
export function withMistakes(agent: OwnAgent, rate: number, explain?: Explain): Agent {
  return {
    choose(view, rng) {
      if (rng.next() >= rate) return agent.choose(view, rng);
      agent.notice?.(view);
      explain?.("Mistake: this move is random (mistakeRate).");
      return randomMove(view, rng);
    },
    follow: (view) => agent.follow?.(view),
    end: agent.end?.bind(agent),
  };
}

/** `without` on the real state. It lasts only while the agent chooses: neither its opponent nor a random opening may see it. */
export function forbidding(agent: Agent, features: readonly string[], shortcuts: Shortcuts): Agent {
  return {
    choose(state, rng) {
      const seat = state.toMove as Seat;
      if (!state.forbid) throw new Error("the game has shortcuts.permit(), but a state has no forbid()");
      state.forbid(seat, features);
      const move = agent.choose(state, rng);
      shortcuts.permit?.(state, seat);
      return move;
    },
    follow: (state) => agent.follow?.(state),
  };
}

/** `without` on a copy of a state, which it takes over. Where the state has no `forbid`, its moves are filtered. */
export function restricted(copy: State, seat: Seat, features: readonly string[]): State {
  if (features.length === 0) return copy;
  if (copy.forbid) {
    copy.forbid(seat, features);
    return copy;
  }
  const allowed = (move: Move): boolean => !copy.features?.(move).some((feature) => features.includes(feature));
  const { view } = copy;
  const overrides: Partial<State> = {
    legalMoves() {
      const moves = copy.legalMoves();
      const left = copy.toMove === seat ? moves.filter(allowed) : moves;
      return left.length > 0 ? left : moves;
    },
    clone: () => restricted(copy.clone(), seat, features),
    view: view && ((viewer, rng) => restricted(view.call(copy, viewer, rng), seat, features)),
    randomMove: undefined,
  };
  // A proxy, because an agent may read whatever else its game's states have.
  return new Proxy(copy, {
    get(target, key) {
      if (Object.hasOwn(overrides, key)) return overrides[key as keyof State];
      const member: unknown = Reflect.get(target, key);
      const generic = member === Object.prototype.toString;
      return typeof member === "function" && !generic ? (member.bind(target) as unknown) : member;
    },
  });
}
