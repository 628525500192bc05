import { scoreAt } from "./elo.js";

const PAIR_SCORES = [0, 0.25, 0.5, 0.75, 1];

/** An outcome that hasn't come up yet is still possible. */
const EMPTY_CELL = 0.001;

/** Wald's bounds: a log-likelihood ratio at or below `fail` accepts the lower hypothesis, at or above `pass` the upper. */
export function waldBounds(alpha: number, beta: number): { fail: number; pass: number } {
  return { fail: Math.log(beta / (1 - alpha)), pass: Math.log((1 - beta) / alpha) };
}

/** The generalised log-likelihood ratio of `elo1` against `elo0`, from the pairs that scored 0, ½, 1, 1½ and 2. */
export function logLikelihoodRatio(pairs: readonly number[], elo0: number, elo1: number): number {
  const counts = pairs.map((count) => count || EMPTY_CELL);
  return bestLikelihood(counts, scoreAt(elo1)) - bestLikelihood(counts, scoreAt(elo0));
}

/**
 * Up to a constant, the log-likelihood of the most likely distribution with this mean. That gives each outcome
 * its observed share divided by 1 + t × (score − mean), for the one `t` that makes the mean come out.
 */
function bestLikelihood(counts: readonly number[], mean: number): number {
  let low = -1 / (1 - mean);
  let high = 1 / mean;
  for (let i = 0; i < 64; i++) {
    const t = (low + high) / 2;
    let pull = 0;
    for (let j = 0; j < 5; j++) pull += (counts[j] * (PAIR_SCORES[j] - mean)) / (1 + t * (PAIR_SCORES[j] - mean));
    if (pull > 0) low = t;
    else high = t;
  }
  return -counts.reduce((sum, count, j) => sum + count * Math.log1p(((low + high) / 2) * (PAIR_SCORES[j] - mean)), 0);
}
