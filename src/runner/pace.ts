import type { Job } from "./job.js";

/** Bounds the memory that a batch's rows and records take. */
const MOST_PAIRS = 8192;
const MOST_RECORDED_PAIRS = 1024;

/** Learns how long pairs take, so that batches are neither slow to finish nor too small to be worth sending. */
export class Pace {
  private readonly known = new Map<string, { secondsPerPair: number; trusted: number }>();

  /** Agents of the same types play at much the same speed, unless a whole number, such as a search budget, differs. */
  private static kindOf({ setup }: Job): string {
    return setup.agents
      .map((agent) => [agent.type, Object.entries(agent).filter(([, value]) => Number.isInteger(value))])
      .join();
  }

  learn(batch: Job, seconds: number): void {
    const pairs = batch.to - batch.from;
    const kind = Pace.kindOf(batch);
    // A few pairs, on code that isn't warm yet, say little about thousands.
    const trusted = Math.max(16 * pairs, this.known.get(kind)?.trusted ?? 0);
    const before = this.known.get(kind)?.secondsPerPair ?? Infinity;
    // A sliver at the end of a job is mostly overhead, and may only show that pairs are quicker than thought.
    const isSliver = seconds < 0.005 && seconds / pairs > before;
    this.known.set(kind, { secondsPerPair: isSliver ? before : seconds / pairs, trusted });
  }

  pairsFor(job: Job, seconds: number): number {
    const { secondsPerPair = Infinity, trusted = 1 } = this.known.get(Pace.kindOf(job)) ?? {};
    return Math.max(
      1,
      Math.min(Math.floor(seconds / secondsPerPair), trusted, job.records ? MOST_RECORDED_PAIRS : MOST_PAIRS),
    );
  }
}
