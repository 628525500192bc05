import { type Answer, LEADING_ANSWERS } from "../output/answer.js";
import type { Conclusion } from "./study.js";

/** A conclusion with the urgent remarks, such as forfeits, after its first answer, and with the config's notes after its last. */
export function withRemarks<C extends Pick<Conclusion, "answers" | "display">>(
  conclusion: C,
  urgent: readonly Answer[],
  notes: readonly Answer[],
): C {
  const answers = [...conclusion.answers.toSpliced(1, 0, ...urgent), ...notes];
  const unseen = answers.slice(Math.max(LEADING_ANSWERS, conclusion.answers.length));
  return { ...conclusion, answers, display: [...conclusion.display, ...unseen] };
}
