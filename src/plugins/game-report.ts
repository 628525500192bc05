// Checks what a game that plays itself says of one game, be it a function or a command.
import { z } from "zod";
import type { GameReport } from "../contract/game.js";
import { seatsInWords } from "../contract/seats.js";
import { isObject } from "../util/json.js";
import { quoted } from "../util/text.js";

const detailsSchema = z.object({
  metrics: z.array(z.record(z.string(), z.unknown())).nullish(),
  reason: z.string().nullish(),
  moves: z.number().int().min(0).nullish(),
  trace: z.string().nullish(),
});

export interface Expected {
  readonly seats: number;
  readonly metrics: readonly string[];
  /** Code counts seats from 0, and a command from 1. */
  readonly firstSeat: 0 | 1;
}

/** The report, or else the rest of a sentence that says what is wrong with the answer. */
export function reportIn(answer: unknown, { seats, metrics: names, firstSeat }: Expected): GameReport | string {
  const { winner, scores } = isObject(answer) ? answer : {};
  const list = `a list of ${seats}, with`;
  const winners = firstSeat === 0 ? seatsInWords(seats) : seats > 2 ? `1 to ${seats}` : ["1", "1, 2"][seats - 1];
  const expectations: Record<string, string> = {
    winner: `${winners} or null, or else "scores"`,
    scores: `${list} a number for each seat`,
    metrics: `${list} an object for each seat`,
    moves: "a whole number",
  };
  const invalid = (key: string): string => `with no valid ${quoted(key)}; expected ${expectations[key] ?? "a text"}`;

  const hasScores = winner === undefined && scores !== undefined;
  const seat = typeof winner === "number" ? winner - firstSeat : NaN;
  if (hasScores && !(Array.isArray(scores) && scores.length === seats && Array.from(scores).every(Number.isFinite)))
    return invalid("scores");
  if (!hasScores && winner !== null && !(Number.isInteger(seat) && seat >= 0 && seat < seats)) return invalid("winner");
  const { data, error } = detailsSchema.safeParse(answer);
  if (!data) return invalid(String(error.issues[0].path[0]));
  const metrics = data.metrics ?? Array.from({ length: seats }, (): Record<string, unknown> => ({}));
  if (metrics.length !== seats) return invalid("metrics");
  const lacking = names.find((name) => metrics.some((each) => !Number.isFinite(each[name])));
  if (lacking !== undefined) return `without a number for each seat's ${quoted(lacking)} in "metrics"`;
  const reason = data.reason ?? undefined;
  return {
    outcome: hasScores
      ? { scores: [...(scores as number[])], reason }
      : { winner: winner === null ? null : seat, reason },
    metrics: metrics as GameReport["metrics"],
    moves: data.moves ?? 0,
    trace: data.trace ?? undefined,
  };
}
