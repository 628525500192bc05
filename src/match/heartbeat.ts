/** What a thread is doing, where another thread can see it: whole numbers in shared memory. */
export type Heartbeat = Int32Array;

/** The game being played, from 1 within its batch; 0 before the first and after the last. */
export const BEAT_GAME = 0;
export const BEAT_MOVES = 1;
/** The seat, from 1, of a checked agent while its code runs; else 0. */
export const BEAT_SEAT = 2;
/** Set by the watching thread when it no longer wants the batch. */
export const BEAT_CANCELLED = 3;

export function createHeartbeat(): Heartbeat {
  return new Int32Array(new SharedArrayBuffer(16));
}

/** For play that nobody watches. */
export const IDLE_HEARTBEAT: Heartbeat = new Int32Array(4);
