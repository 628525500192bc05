import type { Agent, AgentContext, SlowAgent } from "../contract/agent.js";
import { type Game, isLegal } from "../contract/game.js";
import { formatMove } from "../contract/notation.js";
import type { Rng } from "../contract/rng.js";
import { type Move, type Seat, type State, viewOf } from "../contract/state.js";
import { quoted } from "../util/text.js";
import { restricted } from "./handicap.js";
import { BEAT_PLAYER, type Heartbeat } from "./heartbeat.js";

/** An agent of a config, with its options checked, ready to sit down to any number of games. */
export interface Player {
  readonly name: string;
  /** Its place among the players of its match. */
  readonly role: number;
  readonly without: readonly string[];
  /** Whether it may be given the real state, unchecked: see `AgentKind.direct`. */
  readonly direct: boolean;
  readonly countsTurns: boolean;
  create(context: AgentContext): Agent;
}

export class IllegalMove extends Error {}

/**
 * Seats a player so that it sees only its view and can make only legal moves. Its agent takes the real state.
 * Views are drawn with `luck`, or else with the stream that the choice is made with.
 */
export function checked(player: Player, context: AgentContext, luck: Rng | undefined, heartbeat: Heartbeat): SlowAgent {
  const { game, seat } = context;
  heartbeat[BEAT_PLAYER] = player.role + 1;
  const agent: SlowAgent = player.create(context);
  heartbeat[BEAT_PLAYER] = 0;
  const accepted = (state: State, move: Move): Move => {
    heartbeat[BEAT_PLAYER] = 0;
    const why = objection(game, state, seat, player.without, move);
    if (why === undefined) return move;
    heartbeat[BEAT_PLAYER] = player.role + 1;
    throw new IllegalMove(why);
  };
  return {
    choose(state, rng) {
      const view = restricted(viewOf(state, seat, luck ?? rng), seat, player.without);
      heartbeat[BEAT_PLAYER] = player.role + 1;
      const move = agent.choose(view, rng);
      return move instanceof Promise ? move.then((late) => accepted(state, late)) : accepted(state, move);
    },
    follow: (state) => agent.follow?.(state.clone()),
    end:
      typeof agent.end !== "function"
        ? undefined
        : async (outcome) => {
            heartbeat[BEAT_PLAYER] = player.role + 1;
            await agent.end?.(outcome);
            heartbeat[BEAT_PLAYER] = 0;
          },
  };
}

function objection(game: Game, state: State, seat: Seat, without: readonly string[], move: Move): string | undefined {
  if (isLegal(game, state, move)) {
    if (without.length === 0) return undefined;
    const left = restricted(state.clone(), seat, without);
    // Only a state that takes the restriction itself has a shortcut that knows of it.
    if (state.forbid ? isLegal(game, left, move) : left.legalMoves().includes(move)) return undefined;
    return `${formatMove(state, move)} uses a feature that its "without" forbids`;
  }
  const odd = state.legalMoves().find((legal) => typeof legal !== "number" && typeof legal !== "string");
  if (odd !== undefined) throw new Error(`legalMoves() has ${quoted(odd)}, but a move must be a number or a string`);
  if (typeof move !== "number" && typeof move !== "string")
    return `${quoted(move)} is no number or string, so it is not one of legalMoves()`;
  const isText = typeof move === "string" && state.legalMoves().some((legal) => formatMove(state, legal) === move);
  return `${quoted(move)} is not one of legalMoves()${isText ? "; return the move itself, not its text" : ""}`;
}
