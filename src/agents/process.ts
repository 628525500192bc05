import { z } from "zod";
import type { SlowAgent, Agent } from "../contract/agent.js";
import { hidesInformation } from "../contract/game.js";
import { formatMove, readMove } from "../contract/notation.js";
import { firstShareOf, placeIn } from "../contract/seats.js";
import { type State, type Move, movesOf, type Outcome, type Seat } from "../contract/state.js";
import type { AgentKind, OwnContext } from "../match/agent-kind.js";
import { commandSchema, FORFEIT, ProcessFault, Forfeit, NotStarted } from "../match/outside.js";
import { member } from "../util/json.js";
import { quoted } from "../util/text.js";

/** What a byte that isn't UTF-8 is read as. */
const UNREADABLE = "\uFFFD";

const optionsSchema = commandSchema
  .omit({ $folder: true })
  .extend({
    options: z.unknown().optional().describe("Any JSON, which the process is sent."),
    onFault: z
      .enum(["stop", FORFEIT])
      .default("stop")
      .describe("Whether a crash, a hang or an illegal move stops the run, or loses that game."),
  });

/** A shared first place is a draw. So is a game that is played alone for a score, which is neither won nor lost. */
function resultOf(outcome: Outcome, seat: Seat, seats: number): string {
  if (seats === 1 && outcome.scores) return "draw";
  const share = firstShareOf(outcome, seat, seats);
  return share === 1 ? "win" : share === 0 ? "loss" : "draw";
}

/** An agent in another process. Each seat that it has gets a process of its own. */
export const processAgent: AgentKind<z.output<typeof optionsSchema>> = {
  description: "Any program that reads and writes one JSON value a line.",
  options: optionsSchema,
  countsTurns: true,
  create({ options = {}, onFault }, context) {
    const { game, rules, seat, seats, explain, connect, setup } = context as OwnContext;
    const channel = connect();
    const { loadouts, seed, moves } = setup();
    const isOpen = !hidesInformation(game, rules);
    channel.tell({
      type: "start",
      protocol: 1,
      game: game.name,
      rules,
      options,
      loadouts: loadouts.map((each) => each ?? null),
      seat: seat + 1,
      seats,
      seed,
    });

    async function choose(view: State): Promise<Move> {
      const legal = movesOf(view);
      const texts = legal.map((move) => formatMove(view, move));
      const answer = await channel.ask({
        type: "choose",
        legal: texts,
        observation: view.observe?.(seat) ?? null,
        moves: isOpen ? moves : undefined,
      });
      const text = member(answer, "move");
      const why = member(answer, "why");
      if (typeof text !== "string" && typeof text !== "number")
        return channel.reject(`answered ${quoted(answer)}, but must answer like ${quoted({ move: texts[0] })}`);
      const at = texts.indexOf(String(text));
      const read = at >= 0 ? { move: legal[at] } : readMove(view, String(text));
      if ("why" in read) {
        const cause = String(text).includes(UNREADABLE) ? "answers must be in UTF-8, or have \\u escapes" : read.why;
        return channel.reject(`made the illegal move ${quoted(text)}: ${cause}`);
      }
      if (typeof why === "string") explain?.(why);
      return read.move;
    }

    const agent: SlowAgent = {
      choose:
        onFault === "stop"
          ? choose
          : (view) =>
              choose(view).catch((error: unknown) => {
                if (!(error instanceof ProcessFault) || error instanceof NotStarted) throw error;
                explain?.(`Forfeit: it ${error.message}`);
                throw new Forfeit(error.message);
              }),
      end(outcome) {
        const result = resultOf(outcome, seat, seats);
        channel.tell({ type: "end", result, place: placeIn(outcome, seat, seats), scores: outcome.scores });
        channel.release();
      },
    };
    return agent as Agent;
  },
};
