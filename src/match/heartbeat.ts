/** What a thread is doing, where another thread can see it: whole numbers in shared memory. */
export type Heartbeat = Int32Array;

/** The game being played, from 1 within its batch; 0 before the first and after the last. */
export const BEAT_GAME = 0;
export const BEAT_MOVES = 1;
/** While the code of a checked agent runs: which of the match's players it is, from 1. Else 0. */
export const BEAT_PLAYER = 2;
/** Set by the watching thread when it no longer wants the batch. */
export const BEAT_CANCELLED = 3;

/** The id of the thread that plays. */
export const BEAT_THREAD = 4;
/** 1 while it waits for the first answer of a process. */
export const BEAT_STARTING = 5;
/** 1 while the module of a rule runs, and then up to 16 numbers that say on what. */
export const BEAT_RULE = 6;

const LENGTH = BEAT_RULE + 1 + 16;

export function createHeartbeat(): Heartbeat {
  return new Int32Array(new SharedArrayBuffer(4 * LENGTH));
}

/** For play that nobody watches. */
export const IDLE_HEARTBEAT: Heartbeat = new Int32Array(LENGTH);

/** That of the batch on this thread. A rule's module and a process are called from deep inside a game, with no other way to it. */
let current = IDLE_HEARTBEAT;

export function beatOn(heartbeat: Heartbeat): void {
  current = heartbeat;
}

export function markStarting(isStarting: boolean): void {
  current[BEAT_STARTING] = Number(isStarting);
}

export function enterRuleModule(work: Int32Array): void {
  current[BEAT_RULE] = 1;
  current.set(work, BEAT_RULE + 1);
}

export function leaveRuleModule(): void {
  current[BEAT_RULE] = 0;
}
