import type { LaneChoice, Step } from "./procedures.js";

export const LANE_WORDS: Readonly<Record<LaneChoice | "same" | "other", string>> = {
  any: "any lane",
  held: "a held lane",
  "not-held": "a lane that is not held",
  threatened: "a threatened lane",
  "not-threatened": "a lane that is not threatened",
  untouched: "a lane that no unit has left or entered this turn",
  same: "its own lane",
  other: "another lane",
};

export const UNIT_WORDS = {
  "least-useful": "the least useful unit",
  spare: "the least useful spare unit",
  any: "any unit",
} as const;

/** A step without its fallback, as a clause. */
export function stepInWords({ from, unit = "least-useful", jump, convert }: Step): string {
  const who = UNIT_WORDS[unit];
  const does = [jump && `jumps to a free cell in ${LANE_WORDS[jump]}`, convert && "converts"].filter(Boolean);
  return `${who} in ${LANE_WORDS[from]} ${does.join(" or ")}`;
}

/** A step with its fallbacks. */
export function chainInWords(step: Step): string {
  return `${stepInWords(step)}${step.else ? `; failing that, ${chainInWords(step.else)}` : ""}`;
}
