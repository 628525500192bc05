import { type Pulse, PULSE_GAME, PULSE_MOVES } from "../core/pulse.js";

const TICK_SECONDS = 0.1;

interface Watch {
  readonly stop: AbortController;
  readonly patience: number;
  seen: string;
  idleTicks: number;
}

/** Notices threads whose pulse has stopped in the middle of a game. */
export class Watchdog {
  private readonly watches = new Map<Pulse, Watch>();
  private readonly timer = setInterval(() => this.tick(), 1000 * TICK_SECONDS).unref();

  /** The signal aborts once a single move has taken `seconds`. */
  watch(pulse: Pulse, seconds: number): AbortSignal {
    const stop = new AbortController();
    this.watches.set(pulse, { stop, patience: seconds / TICK_SECONDS, seen: "", idleTicks: 0 });
    return stop.signal;
  }

  forget(pulse: Pulse): void {
    this.watches.delete(pulse);
  }

  close(): void {
    clearInterval(this.timer);
  }

  /** Counts its own ticks rather than reading a clock, so that a laptop's sleep is no timeout. */
  private tick(): void {
    for (const [pulse, watch] of this.watches) {
      const game = Atomics.load(pulse, PULSE_GAME);
      const now = `${game} ${Atomics.load(pulse, PULSE_MOVES)}`;
      watch.idleTicks = game !== 0 && now === watch.seen ? watch.idleTicks + 1 : 0;
      watch.seen = now;
      if (watch.idleTicks >= watch.patience) watch.stop.abort();
    }
  }
}
