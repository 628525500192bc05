import { BEAT_GAME, BEAT_MOVES, type Heartbeat } from "../../match/heartbeat.js";

const TICK_SECONDS = 0.1;

interface Watch {
  readonly stop: AbortController;
  readonly patience: number;
  seen: string;
  idleTicks: number;
}

/** Notices threads whose heartbeat has stopped in the middle of a game. */
export class Watchdog {
  private readonly watches = new Map<Heartbeat, Watch>();
  private readonly timer = setInterval(() => this.tick(), 1000 * TICK_SECONDS).unref();

  /** The signal aborts once a single move has taken `seconds`. */
  watch(heartbeat: Heartbeat, seconds: number): AbortSignal {
    const stop = new AbortController();
    this.watches.set(heartbeat, { stop, patience: seconds / TICK_SECONDS, seen: "", idleTicks: 0 });
    return stop.signal;
  }

  forget(heartbeat: Heartbeat): void {
    this.watches.delete(heartbeat);
  }

  close(): void {
    clearInterval(this.timer);
  }

  /** Counts its own ticks rather than reading a clock, so that a laptop's sleep is no timeout. */
  private tick(): void {
    for (const [heartbeat, watch] of this.watches) {
      const game = Atomics.load(heartbeat, BEAT_GAME);
      const now = `${game} ${Atomics.load(heartbeat, BEAT_MOVES)}`;
      watch.idleTicks = game !== 0 && now === watch.seen ? watch.idleTicks + 1 : 0;
      watch.seen = now;
      if (watch.idleTicks >= watch.patience) watch.stop.abort();
    }
  }
}
