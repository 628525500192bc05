/** What a thread is doing, where another thread can see it: whole numbers in shared memory. */
export type Pulse = Int32Array;

/** The game being played, from 1 within its batch; 0 before the first and after the last. */
export const PULSE_GAME = 0;
export const PULSE_MOVES = 1;
/** The seat, from 1, of a watched agent while its code runs; else 0. */
export const PULSE_SEAT = 2;
/** Set by the watching thread when it no longer wants the batch. */
export const PULSE_CANCELLED = 3;

export function createPulse(): Pulse {
  return new Int32Array(new SharedArrayBuffer(16));
}
