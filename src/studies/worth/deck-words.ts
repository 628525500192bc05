// What findings say of a type where there are no armies, so that its worth in a deck is all that is known.
import { fromScore, gainInWords, type Measure } from "../../runner/tally/measure.js";
import { isTooStrong, type TypeVerdict } from "./verdicts.js";

const FAULTS: Readonly<Record<string, string>> = {
  dominant: "far too strong",
  strong: "too strong",
  weak: "too weak",
  useless: "far too weak",
};

export const deckFault = ({ verdict }: TypeVerdict): string => FAULTS[verdict];

/** "adds 18 points of score" */
export const effectOf = ({ worth }: TypeVerdict, measure: Measure): string =>
  `${worth.value < 0 ? "loses" : "adds"} ${gainInWords(worth.value, measure)}`;

export const deckHeadline = (type: TypeVerdict, measure: Measure): string =>
  `${type.name} is ${type.sure ? "" : "probably "}${deckFault(type)}: having it in the deck ${effectOf(type, measure)}.`;

export function deckAdvice({ cost, verdict }: TypeVerdict): string {
  const [stats, price] = isTooStrong(verdict) ? ["weaken", "Raise"] : ["strengthen", "Lower"];
  if (cost === undefined) return `Unless that is meant, ${stats} it.`;
  return cost === 0 && !isTooStrong(verdict) ? "Strengthen it." : `${price} its cost, or ${stats} it.`;
}

export const deckEvidence = ({ worth }: TypeVerdict, measure: Measure): string =>
  `In a deck it makes ${measure.words.difference(fromScore(worth, measure), true)} against an average type.`;
