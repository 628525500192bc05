// Which children are alive, in memory that all threads share: a thread that is stopped can't stop its own.

import { spawn, spawnSync } from "node:child_process";
import { getEnvironmentData, setEnvironmentData, threadId } from "node:worker_threads";

const MOST_CHILDREN = 4096;

/** What a child has for starting, on top of the time for its first answer. */
export const START_SECONDS = Number(process.env.SPARRING_START_SECONDS) || 30;

/** Pairs of a process id and the id of the thread that started it. */
const children: Int32Array =
  (getEnvironmentData("sparring children") as Int32Array | undefined) ??
  new Int32Array(new SharedArrayBuffer(8 * MOST_CHILDREN));
setEnvironmentData("sparring children", children);

/** Elsewhere each child leads a process group, so that what it starts goes with it. */
export const IS_WINDOWS = process.platform === "win32";

/** Stops a child, if nobody has yet. `hasEnded` says that only what it started may be left. */
export type Stop = (hasEnded: boolean) => void;

export function enlist(pid: number): Stop {
  const at = takePlace(pid);
  const callOff = IS_WINDOWS ? undefined : watchOver(pid);
  return (hasEnded) => {
    const isOurs = at === undefined || freePlace(at, pid);
    // Windows soon gives the id of an ended process to another.
    if (isOurs && !(IS_WINDOWS && hasEnded)) kill(pid);
    callOff?.();
  };
}

function takePlace(pid: number): number | undefined {
  for (let at = 0; at < children.length; at += 2) {
    if (Atomics.compareExchange(children, at, 0, pid) !== 0) continue;
    Atomics.store(children, at + 1, threadId);
    return at;
  }
  return undefined;
}

const freePlace = (at: number, pid: number): boolean =>
  pid !== 0 && Atomics.compareExchange(children, at, pid, 0) === pid;

/**
 * After `kill -9` none of our code runs. So a shell waits for a line from us, and kills the group if its input ends
 * without one. Windows ends a process's children by itself. Returns a function that sends the line.
 */
function watchOver(pid: number): () => void {
  const { stdin } = spawn("/bin/sh", ["-c", `read line || kill -s KILL -- -${pid}`], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  }).on("error", () => undefined);
  stdin?.on("error", () => undefined);
  return () => void stdin?.end("\n");
}

/** With all that it has started. */
function kill(pid: number): void {
  if (IS_WINDOWS && spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true }).status === 0)
    return;
  try {
    process.kill(IS_WINDOWS ? pid : -pid, "SIGKILL");
  } catch {
    // It has gone already.
  }
}

/** Those of these threads, or else all. */
export function killChildren(threads?: readonly number[]): void {
  for (let at = 0; at < children.length; at += 2) {
    const pid = children[at];
    if ((threads?.includes(children[at + 1]) ?? true) && freePlace(at, pid)) kill(pid);
  }
}

let isGuarded = false;

/** On the main thread: from now on, no child outlives this process. */
export function guardChildren(): void {
  if (isGuarded) return;
  isGuarded = true;
  process.on("exit", () => killChildren());
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", ...(IS_WINDOWS ? [] : ["SIGQUIT"])]) {
    process.on(signal, function die() {
      // Whoever else listens will end in good order.
      if (process.listenerCount(signal) > 1) return;
      killChildren();
      process.off(signal, die).kill(process.pid, signal === "SIGHUP" && IS_WINDOWS ? "SIGTERM" : signal);
    });
  }
}
