import { nextOn } from "../../config/notes.js";
import type { Plan } from "../../config/plan.js";
import { type Advice, type Flags, flagsOf, noVerdict } from "../../engine/answers.js";
import type { Doubt } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { LIMITS } from "../../util/limits.js";
import { counted, grouped } from "../../util/text.js";

/** The advice to search again with so many times the budget. */
export type Retry = (times: number) => Advice;

/** `flagsWith` gives all the search's own flags, for a budget. */
export function retryOf(plan: Plan, command: string, budget: number, flagsWith: (budget: number) => Flags): Retry {
  return (times) => {
    const larger = Math.min(LIMITS.games, Number((times * budget).toPrecision(2)));
    if (larger <= budget) return { advice: "The budget is at its limit.", next: null };
    return {
      advice: `Search again with a budget of ${grouped(larger)} games.`,
      next: nextOn(plan, command, ...flagsOf(flagsWith(larger))),
    };
  };
}

/** In a search, the cure for too few games is a larger budget. */
export function noSearchVerdict(variant: string, subject: string, doubt: Doubt, retry: Retry): Answer {
  const isFew = doubt.kind === "few" || doubt.kind === "starts";
  return { ...noVerdict(variant, subject, doubt), ...(isFew && retry(10)) };
}

/** From the words of `turnedDuels`. */
export function counterAnswers(turned: readonly string[], why = ""): Answer[] {
  if (turned.length === 0) return [];
  return [
    {
      kind: "counters-changed",
      headline: `The new values change who beats whom, for ${counted(turned.length, "pair")} of types.`,
      advice: `Check that you want that. ${why}`.trim(),
      next: null,
      evidence: `One against one, ${turned.join("; ")}.`,
      sure: true,
    },
  ];
}
