import { BEAT_GAME, BEAT_MOVES, BEAT_STARTING, type Heartbeat } from "../../match/heartbeat.js";
import { START_SECONDS } from "../../plugins/process/children.js";
import { THREAD_MB } from "./memory.js";

const TICK_SECONDS = 0.1;

interface Watch {
  readonly stop: AbortController;
  readonly patience: number;
  seen: string;
  idleTicks: number;
  /** What the process held when this batch was first seen playing. */
  bytesAtStart?: number;
}

/** Notices threads whose heartbeat has stopped in the middle of a game, or that run out of memory before their batch ends. */
export class Watchdog {
  private readonly watches = new Map<Heartbeat, Watch>();
  private readonly timer = setInterval(() => this.tick(), 1000 * TICK_SECONDS).unref();

  /** The signal aborts as "slow" once a single move has taken `seconds`, or as "memory". */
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
    if (this.watches.size === 0) return;
    const bytes = process.memoryUsage.rss();
    const playing = [...this.watches.keys()].filter((heartbeat) => Atomics.load(heartbeat, BEAT_GAME) !== 0).length;
    for (const [heartbeat, watch] of this.watches) {
      const game = Atomics.load(heartbeat, BEAT_GAME);
      const starting = Atomics.load(heartbeat, BEAT_STARTING);
      const now = `${game} ${Atomics.load(heartbeat, BEAT_MOVES)} ${starting}`;
      watch.idleTicks = game !== 0 && now === watch.seen ? watch.idleTicks + 1 : 0;
      watch.seen = now;
      if (watch.idleTicks >= watch.patience + (starting ? START_SECONDS / TICK_SECONDS : 0)) watch.stop.abort("slow");
      // A thread's own memory can't be seen from here, so each one that plays is allowed its share.
      if (game !== 0 && bytes - (watch.bytesAtStart ??= bytes) > (playing + 1) * THREAD_MB * 2 ** 20)
        watch.stop.abort("memory");
    }
  }
}
