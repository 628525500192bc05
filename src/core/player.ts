import type { Agent, AgentContext } from "./agent.js";
import { restricted } from "./handicap.js";
import { formatMove } from "./notation.js";
import { type Pulse, PULSE_SEAT } from "./pulse.js";
import type { Rng } from "./rng.js";
import { type Move, movesOf, type Seat, type State, viewOf } from "./state.js";
import { quoted } from "./text.js";

/** An agent of a config, with its options checked, ready to sit down to any number of games. */
export interface Player {
  readonly name: string;
  readonly without: readonly string[];
  /** Whether it may be given the real state, unwatched: see `AgentType.direct`. */
  readonly direct: boolean;
  create(context: AgentContext): Agent;
}

export class IllegalMove extends Error {}

/** Seats a player so that it sees only its view and can make only legal moves. Its agent takes the real state. */
export function watched(player: Player, context: AgentContext, luck: Rng, pulse: Pulse): Agent {
  const { seat } = context;
  pulse[PULSE_SEAT] = seat + 1;
  const agent = player.create(context);
  pulse[PULSE_SEAT] = 0;
  return {
    choose(state, rng) {
      const view = restricted(viewOf(state, seat, luck), seat, player.without);
      pulse[PULSE_SEAT] = seat + 1;
      const move = agent.choose(view, rng);
      pulse[PULSE_SEAT] = 0;
      const why = objection(state, seat, player.without, move);
      if (why === undefined) return move;
      pulse[PULSE_SEAT] = seat + 1;
      throw new IllegalMove(why);
    },
  };
}

function objection(state: State, seat: Seat, without: readonly string[], move: Move): string | undefined {
  if (movesOf(state).includes(move)) {
    if (without.length === 0 || restricted(state.clone(), seat, without).legalMoves().includes(move)) return undefined;
    return `${formatMove(state, move)} uses a feature that its "without" forbids`;
  }
  if ((move as unknown) instanceof Promise) return "choose returned a promise, but it must be synchronous";
  const isText = typeof move === "string" && state.legalMoves().some((legal) => formatMove(state, legal) === move);
  return `${quoted(move)} is not one of legalMoves()${isText ? "; return the move itself, not its text" : ""}`;
}
