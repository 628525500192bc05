// Every write happens whole or not at all. Whether it may happen is for ownership.ts to say.
import { constants, lstatSync, realpathSync, type Stats, statSync } from "node:fs";
import { access, appendFile, mkdir, open, rename, rm, rmdir, truncate, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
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

/** Returns once the content is on the disk. `like` gives it the mode and the owner of another file. */
export function writeDurably(file: string, content: Content, like?: Stats, shownAs = file): Promise<void> {
  return writing(shownAs, async () => {
    const handle = await open(file, "w", like?.mode);
    try {
      // Only root may give a file away, and some file systems have no modes.
      if (like) await Promise.allSettled([handle.chown(like.uid, like.gid), handle.chmod(like.mode)]);
      const whole = typeof content === "string" || content instanceof Uint8Array;
      for (const chunk of whole ? [content] : gathered(content)) await handle.appendFile(chunk);
      await handle.sync();
    } finally {
      await handle.close();
    }
  });
}

/** Whether a name leads to a pipe or a device, or stands for one, as /dev/stdout does. */
export function isStream(file: string): boolean {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found || found.isDirectory()) return false;
  return !found.isFile() || (lstatSync(file).isSymbolicLink() && /^\/(dev|proc)\//.test(resolve(file)));
}

/** A file can be replaced even where it can't be written to, and root can write to any. Its owner meant neither. */
export async function assertWritable(file: string): Promise<void> {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found?.isFile()) return;
  const refuse = (): never => {
    throw new InputError(`${file} is read-only, so it is left as it is; allow writing to it, and try again`);
  };
  if ((found.mode & 0o222) === 0) refuse();
  await access(file, constants.W_OK).catch(refuse);
}

const draftOf = (file: string): string => `${file}.${process.pid}.tmp`;

/** The files change only once all their contents are on the disk. Each keeps its mode, and a link stays a link. */
export async function replaceFiles(files: ReadonlyMap<string, Content>, patience?: number): Promise<void> {
  for (const file of files.keys()) await assertWritable(file);
  const targets: string[] = [];
  try {
    for (const [file, content] of files) {
      const old = statSync(file, { throwIfNoEntry: false });
      const target = old && lstatSync(file).isSymbolicLink() ? realpathSync(file) : file;
      targets.push(target);
      await writing(file, () => mkdir(dirname(target), { recursive: true }));
      await writeDurably(draftOf(target), content, old, file);
    }
    for (const target of targets) await insisting(target, () => rename(draftOf(target), target), patience);
  } finally {
    await Promise.allSettled(targets.map((target) => rm(draftOf(target), { force: true })));
  }
}

/** Whatever happens, the file is either as it was or complete. A stream is written to as it is. */
export function replaceFile(file: string, content: Content, patience?: number): Promise<void> {
  if (isStream(file)) return writing(file, () => writeFile(file, content));
  return replaceFiles(new Map([[file, content]]), patience);
}

/** The folders that have to be made for a file, the innermost first. */
function missingFoldersOf(file: string): string[] {
  const folder = dirname(resolve(file));
  return identityOf(folder) || folder === resolve(file) ? [] : [folder, ...missingFoldersOf(folder)];
}

/** Writes files that aren't there yet. If one fails, none is left, nor any folder that was made for them. */
export async function createFiles(files: ReadonlyMap<string, Content>): Promise<void> {
  const folders = [...new Set([...files.keys()].flatMap(missingFoldersOf))].sort((a, b) => b.length - a.length);
  try {
    await replaceFiles(files);
  } catch (error) {
    await Promise.allSettled([...files.keys()].map((file) => rm(file, { force: true })));
    for (const folder of folders) await rmdir(folder).catch(() => undefined);
    throw error;
  }
}

/** Adds to the end of a file, as other processes may do too. What doesn't fit whole is taken back. */
export async function appendWhole(file: string, content: string | Uint8Array): Promise<void> {
  await assertWritable(file);
  await writing(file, async () => {
    await mkdir(dirname(file), { recursive: true });
    const before = statSync(file, { throwIfNoEntry: false });
    await appendFile(file, content).catch(async (error: unknown) => {
      await (before ? truncate(file, before.size) : rm(file, { force: true })).catch(() => undefined);
      throw error;
    });
  });
}

/** The same for all names of one folder or file, whatever their letter case, slashes or links. */
export function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev} ${ino}`;
  } catch {
    return undefined;
  }
}
