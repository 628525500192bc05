import { z } from "zod";
import type { GameReport, WholeGame } from "../../contract/game.js";
import { quoted } from "../../util/text.js";
import { connect } from "./child.js";
import type { Program } from "./launch.js";

const answerSchema = z.looseObject({
  winner: z.literal([1, 2, null]),
  metrics: z.array(z.record(z.string(), z.unknown())).length(2).nullish(),
  reason: z.string().nullish(),
  moves: z.number().int().min(0).nullish(),
  trace: z.string().nullish(),
});

/** The game that a program plays, one for each line that it is sent. */
export function processGame(declared: Omit<WholeGame, "playGame">, program: Program): WholeGame {
  return {
    ...declared,
    async playGame({ seed, rules, seats }, seconds) {
      const channel = connect(program, seconds);
      const answer = await channel.ask({ type: "game", protocol: 1, seed, rules, seats });
      const { data, error } = answerSchema.safeParse(answer);
      const reject = (why: string): Promise<never> => channel.reject(`answered ${quoted(answer)}, ${why}`);
      if (!data) return reject(`with no valid ${quoted(String(error.issues[0].path[0] ?? "winner"))}`);
      const metrics = data.metrics ?? [{}, {}];
      const lacking = declared.metrics.find((name) => metrics.some((seat) => typeof seat[name] !== "number"));
      if (lacking !== undefined) return reject(`without a number for each seat's ${quoted(lacking)} in "metrics"`);
      channel.release();
      return {
        outcome: { winner: data.winner && data.winner - 1, reason: data.reason ?? undefined },
        metrics: metrics as GameReport["metrics"],
        moves: data.moves ?? 0,
        trace: data.trace ?? undefined,
      };
    },
  };
}
