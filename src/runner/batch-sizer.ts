import type { AgentSpec } from "../match/spec.js";
import { memoised } from "../util/memo.js";
import type { Job, JobResult } from "./job.js";

/** It bounds the memory that a batch's tally and files take. */
const MOST_PAIRS = 8192;

/** Agents of one type play at much the same speed, unless a whole number, such as a search budget, differs. */
const kindOfAgent = memoised((agent: AgentSpec) =>
  [agent.type, Object.entries(agent).filter(([, value]) => Number.isInteger(value))].join(),
);

/** Learns how long pairs take, so that batches are neither slow to finish nor too small to be worth sending. */
export class BatchSizer {
  private readonly known = new Map<string, { secondsPerPair: number; trusted: number }>();

  private static kindOf({ spec }: Job): string {
    return spec.agents.map(kindOfAgent).join();
  }

  learn(batch: Job, { seconds }: Pick<JobResult, "seconds">): void {
    const pairs = batch.to - batch.from;
    const kind = BatchSizer.kindOf(batch);
    // A few pairs, on code that isn't warm yet, say little about thousands.
    const trusted = Math.max(16 * pairs, this.known.get(kind)?.trusted ?? 0);
    const before = this.known.get(kind)?.secondsPerPair ?? Infinity;
    // A few pairs at the end of a job are mostly overhead, and may only show that pairs are quicker than thought.
    const isRemnant = seconds < 0.005 && seconds / pairs > before;
    this.known.set(kind, { secondsPerPair: isRemnant ? before : seconds / pairs, trusted });
  }

  secondsFor(batch: Job): number {
    return (batch.to - batch.from) * (this.known.get(BatchSizer.kindOf(batch))?.secondsPerPair ?? Infinity);
  }

  pairsFor(job: Job, seconds: number): number {
    const { secondsPerPair = Infinity, trusted = 1 } = this.known.get(BatchSizer.kindOf(job)) ?? {};
    return Math.max(1, Math.min(Math.floor(seconds / secondsPerPair), trusted, MOST_PAIRS));
  }
}
