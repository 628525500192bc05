// Which children are alive, in memory that all threads share: a thread that is stopped can't stop its own.

import { availableParallelism } from "node:os";
import { getEnvironmentData, setEnvironmentData, threadId } from "node:worker_threads";

const MOST_CHILDREN = 4096;
const CORES = availableParallelism();

/** Pairs of a process id and the id of the thread that started it. */
const children: Int32Array =
  (getEnvironmentData("sparring children") as Int32Array | undefined) ??
  new Int32Array(new SharedArrayBuffer(8 * MOST_CHILDREN));
setEnvironmentData("sparring children", children);

/** Where there are process groups, each child leads its own, so that what it starts goes with it. */
export const HAS_GROUPS = process.platform !== "win32";

/** Returns a function that kills it, if nobody has yet. */
export function enlist(pid: number): () => void {
  for (let at = 0; at < children.length; at += 2) {
    if (Atomics.compareExchange(children, at, 0, pid) !== 0) continue;
    Atomics.store(children, at + 1, threadId);
    return () => strike(at, pid);
  }
  return () => kill(pid);
}

/** Whether the cores suffice for each thread that has children, and beside it for the child that it waits for. */
export function haveOwnCores(): boolean {
  const threads = new Set<number>();
  for (let at = 0; at < children.length; at += 2) if (children[at] !== 0) threads.add(children[at + 1]);
  return 2 * threads.size <= CORES;
}

function kill(pid: number): void {
  try {
    process.kill(HAS_GROUPS ? -pid : pid, "SIGKILL");
  } catch {
    // It has gone already.
  }
}

function strike(at: number, pid: number): void {
  if (pid !== 0 && Atomics.compareExchange(children, at, pid, 0) === pid) kill(pid);
}

/** Those of these threads, or else all. */
export function killChildren(threads?: readonly number[]): void {
  for (let at = 0; at < children.length; at += 2)
    if (threads?.includes(children[at + 1]) ?? true) strike(at, children[at]);
}

let isGuarded = false;

/** On the main thread: from now on, no child outlives this process. */
export function guardChildren(): void {
  if (isGuarded) return;
  isGuarded = true;
  process.on("exit", () => killChildren());
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", ...(HAS_GROUPS ? ["SIGQUIT"] : [])]) {
    process.on(signal, function die() {
      // Whoever else listens will end in good order.
      if (process.listenerCount(signal) > 1) return;
      killChildren();
      process.off(signal, die).kill(process.pid, signal === "SIGHUP" && !HAS_GROUPS ? "SIGTERM" : signal);
    });
  }
}
