import { lstatSync, statSync } from "node:fs";
import { mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { MessageChannel } from "node:worker_threads";
import pRetry from "p-retry";
import { codeOf, fileTrouble, InputError, RunError } from "../contract/errors.js";

export type Content = string | Uint8Array | Iterable<string>;

/** Runs a file operation, and says which file failed and why. */
export async function writing<T>(file: string, operation: () => Promise<T>): Promise<T> {
  try {
    return await operation();
  } catch (error) {
    const isSystems = error instanceof Error && "syscall" in error;
    throw isSystems ? new RunError(`can't write ${file}: ${fileTrouble(error)}`) : error;
  }
}

/** How Windows refuses to move or delete a file that another program has open. */
const HELD = ["EPERM", "EACCES", "EBUSY"];
const PATIENCE_SECONDS = 10;

/** A file that stayed in the hands of another program. */
class HeldFile extends RunError {}

export function ignoreHeld(error: unknown): void {
  if (!(error instanceof HeldFile)) throw error;
}

/** As `writing`, for an operation that can be tried again: a virus scanner or a sync tool holds a file only briefly. */
export function insisting<T>(file: string, operation: () => Promise<T>, seconds = PATIENCE_SECONDS): Promise<T> {
  const isHeld = (error: unknown): boolean => HELD.includes(String(codeOf(error)));
  const schedule = { retries: Infinity, minTimeout: 20, maxTimeout: 500, maxRetryTime: 1000 * seconds };
  return writing(file, () =>
    pRetry(operation, { ...schedule, shouldRetry: ({ error }) => isHeld(error) }).catch((error: unknown) => {
      if (!isHeld(error)) throw error;
      throw new HeldFile(`can't write ${file}: it is open in another program, or you may not change it`);
    }),
  );
}

/** Small pieces joined into chunks that are worth a write. */
function* gathered(pieces: Iterable<string>): Generator<string> {
  let text = "";
  for (const piece of pieces) {
    text += piece;
    if (text.length < 1 << 18) continue;
    yield text;
    text = "";
  }
  yield text;
}

/** Returns once the content is on the disk. */
export function writeDurably(file: string, content: Content): Promise<void> {
  return writing(file, async () => {
    const handle = await open(file, "w");
    try {
      const whole = typeof content === "string" || content instanceof Uint8Array;
      for (const chunk of whole ? [content] : gathered(content)) await handle.appendFile(chunk);
      await handle.sync();
    } finally {
      await handle.close();
    }
  });
}

/** Whatever happens, the file is either as it was or complete. */
export async function replaceFile(file: string, content: Content, patience?: number): Promise<void> {
  // A link, a pipe or a device such as /dev/stdout is written through, not replaced.
  if (lstatSync(file, { throwIfNoEntry: false })?.isFile() === false)
    return writing(file, () => writeFile(file, content));
  const draft = `${file}.${process.pid}.tmp`;
  await writing(file, () => mkdir(dirname(file), { recursive: true }));
  try {
    await writeDurably(draft, content);
    await insisting(file, () => rename(draft, file), patience);
  } finally {
    await rm(draft, { force: true }).catch(() => undefined);
  }
}

/** Refuses a file that is there and lacks the mark of one that we wrote. */
export async function assertReplaceable(file: string, mark: RegExp): Promise<void> {
  const head = Buffer.alloc(1024);
  try {
    const found = statSync(file, { throwIfNoEntry: false });
    if (!found || !(found.isFile() || found.isDirectory())) return;
    const handle = await open(file);
    const { bytesRead } = await handle.read(head).finally(() => handle.close());
    if (bytesRead === 0 || mark.test(head.toString("utf8"))) return;
  } catch (error) {
    throw new InputError(`can't write ${file}: ${fileTrouble(error)}`);
  }
  throw notOurs(file);
}

export function notOurs(file: string): InputError {
  return new InputError(`${file} is in the way, and sparring didn't write it; move it, or choose another place`);
}

const { port1: nowhere } = new MessageChannel();
nowhere.close();

/**
 * Frees bytes that have been written, by handing them to a closed port. The main thread makes so little other
 * garbage that the collector would let them pile up.
 */
export function release(bytes: Uint8Array): void {
  // A Buffer may share its memory with others.
  if (!Buffer.isBuffer(bytes)) nowhere.postMessage(null, [bytes.buffer as ArrayBuffer]);
}

/** The same for all names of one folder or file, whatever their letter case, slashes or links. */
export function identityOf(path: string): string | undefined {
  const found = statSync(path, { throwIfNoEntry: false, bigint: true });
  return found && `${found.dev} ${found.ino}`;
}
