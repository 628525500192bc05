import type { Interval } from "./intervals.js";

/** Beyond this, a score says only that one side nearly always wins. */
const MAX_ELO = 1200;

export const ELO_PER_LOGIT = 400 / Math.LN10;

export function eloOf(score: number): number {
  return Math.max(-MAX_ELO, Math.min(MAX_ELO, ELO_PER_LOGIT * Math.log(score / (1 - score))));
}

export function scoreAt(elo: number): number {
  return 1 / (1 + 10 ** (-elo / 400));
}

export function eloInterval(score: Interval): Interval {
  return { value: eloOf(score.value), low: eloOf(score.low), high: eloOf(score.high) };
}
