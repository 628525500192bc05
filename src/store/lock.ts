import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { codeOf, fileTrouble, InputError } from "../contract/errors.js";
import { identityOf } from "./files.js";

/** Keeps a second run out of a folder, and returns the way to let go. The lock of a dead process is taken over. */
export function lock(folder: string): () => void {
  const file = join(folder, ".sparring.lock");
  for (let attempt = 0; ; attempt++) {
    try {
      writeFileSync(file, `${process.pid} ${hostname()}`, { flag: "wx" });
      const identity = identityOf(folder);
      held.add(identity);
      return () => {
        // A folder that was deleted and made anew may be another run's by now.
        if (identityOf(folder) === identity) rmSync(file, { force: true, maxRetries: 5, recursive: true });
        held.delete(identity);
      };
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw new InputError(`can't write to ${folder}: ${fileTrouble(error)}`);
    }
    const owner = ownerOf(file, folder);
    if (owner !== undefined || attempt > 0) {
      throw new InputError(
        `another run (${owner ?? "just begun"}) is writing to ${folder}; wait for it, or choose another --out. If it has ended, delete ${file}`,
      );
    }
    rmSync(file, { force: true });
  }
}

/** The folders that this process has locked. In a container, a dead run may have had the same process id. */
const held = new Set<string | undefined>();

function ownerOf(file: string, folder: string): string | undefined {
  try {
    const [pid, host] = readFileSync(file, "utf8").split(" ");
    // An empty lock is either being written this instant, or was left by a crash or a full disk.
    if (host === undefined) return Date.now() - statSync(file).mtimeMs < 1000 ? "just begun" : undefined;
    const lives = Number(pid) === process.pid ? held.has(identityOf(folder)) : isRunning(Number(pid));
    return host !== hostname() || lives ? `process ${pid} on ${host}` : undefined;
  } catch {
    return undefined;
  }
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A process that was killed, but not yet collected by its parent, still answers.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
