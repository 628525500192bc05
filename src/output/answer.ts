import { z } from "zod";
import { FINDING_KINDS, type FindingKind } from "./finding-kinds.js";
import { commandText } from "./safe-text.js";

/** A command, as its arguments after `sparring`; `null` where there is none. */
export type Next = readonly string[] | null;

/** One finding of a study, for a reader who is no statistician. */
export interface Answer {
  /** What it is about. Code goes by this, never by the words. */
  readonly kind: FindingKind;
  /** One short sentence, in the user's own names. */
  readonly headline: string;
  /** What to change or to run next; `null` where there is nothing to do. */
  readonly advice: string | null;
  /** The command that follows the advice, from the folder where this one ran. */
  readonly next: Next;
  /** The figures, with their intervals, the opponent and the games. */
  readonly evidence: string;
  /** False where more games could change the answer, or something that was left out could. */
  readonly sure: boolean;
}

export const answerSchema: z.ZodType<Answer> = z.object({
  kind: z.enum(FINDING_KINDS),
  headline: z.string(),
  advice: z.string().nullable(),
  next: z.array(z.string()).nullable(),
  evidence: z.string(),
  sure: z.boolean(),
});

/** As many as a first screen holds. */
export const LEADING_ANSWERS = 5;

/** A finding's command, for pasting into a shell. */
export const nextInWords = ({ next }: Answer): string | undefined => (next ? `Next: ${commandText(next)}` : undefined);
