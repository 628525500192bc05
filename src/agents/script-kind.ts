import { z } from "zod";
import { type Game, startOf } from "../contract/game.js";
import type { State } from "../contract/state.js";
import type { AgentKind, OwnContext } from "../match/agent-kind.js";
import type { AgentSpec } from "../match/spec.js";
import { Script, type Turns, unreadable } from "./script.js";

export const turnsSchema = z.array(z.union([z.string(), z.array(z.string())])).max(10_000);

export function script(game: Game): AgentKind<{ turns: Turns; then: AgentSpec }> {
  return {
    description: "Plays the moves that you list, a turn at a time.",
    options: z.strictObject({
      turns: turnsSchema
        .default([])
        .describe('The moves of each turn; or the path of a file of records, with "game" and "seat".'),
      then: z.custom<AgentSpec>().default({ type: "random" }).describe("The agent that plays where the list doesn't."),
    }),
    nested: ["then"],
    direct: true,
    countsTurns: true,
    review: ({ turns }, rules) => unreadable("turns", turns, startOf(game, rules)),
    create({ turns }, context, seatNested) {
      const listed = new Script(turns, context);
      const then = seatNested("then", context.seat);
      let own = -1;
      let latest = -1;
      const notice = (view: State): void => {
        const now = view.turns === undefined ? (context as OwnContext).turns() : view.turns;
        if (now !== latest) own++;
        latest = now;
      };
      return {
        notice,
        choose(view, rng) {
          notice(view);
          return listed.next(view, own) ?? then.choose(view, rng);
        },
        follow(view) {
          listed.rewind();
          then.follow?.(view);
        },
      };
    },
  };
}
