import { existsSync, lstatSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { codeOf, RunError } from "../contract/errors.js";
import { GAMES } from "../runner/collectors/games-csv.js";
import { insisting, notOurs, writing } from "./files.js";
import { filesListedIn, INTENT, MANIFEST, PARTIAL, PREVIOUS, readManifest, RESULT } from "./manifest.js";

/** What `previous/` keeps of the run before, beside its run.json. */
const KEPT = [RESULT, GAMES];

const isThere = (file: string): boolean => lstatSync(file, { throwIfNoEntry: false }) !== undefined;

/** Refuses if writing these files into the folder would replace one that no run.json there lists as ours. */
export async function assertOurs(folder: string, files: readonly string[]): Promise<void> {
  const ours = await filesListedIn(folder);
  const foreign = [...files, MANIFEST].find((file) => !ours.includes(file) && isThere(join(folder, file)));
  if (foreign) throw notOurs(join(folder, foreign));
  const previous = join(folder, PREVIOUS);
  if (ours.length === 0 || !isThere(previous)) return;
  if (!lstatSync(previous).isDirectory()) throw notOurs(previous);
  await assertOurs(
    previous,
    KEPT.filter((file) => ours.includes(file)),
  );
}

/** Windows refuses to open such a file for writing; elsewhere, office programs leave a lock file beside it. */
async function assertNotOpen(folder: string, file: string): Promise<void> {
  const path = join(folder, file);
  const marker = [`.~lock.${file}#`, `~$${file}`].find((name) => existsSync(join(folder, name)));
  const busy = await open(path, "r+").then(
    (handle) => handle.close().then(() => false),
    (error: unknown) => codeOf(error) === "EBUSY",
  );
  if (!busy && !marker) return;
  throw new RunError(
    `${path} is open in a spreadsheet program; close it${marker ? ` (if it is closed, delete ${marker} beside it)` : ""}`,
  );
}

/**
 * Moves a complete result from .partial/ into its folder. The old run.json leaves first and the new one comes
 * last, so no state in between looks complete; and called again after a crash, it goes on where it stopped.
 */
export async function publish(folder: string): Promise<void> {
  const [partial, previous] = [join(folder, PARTIAL), join(folder, PREVIOUS)];
  const retiring = join(partial, "retiring.json");
  const move = (from: string, to: string): Promise<void> =>
    insisting(to, async () => (isThere(from) ? rename(from, to) : undefined));
  const remove = (file: string): Promise<void> => insisting(file, () => rm(file, { force: true }));
  const files = await filesListedIn(partial);

  const old = await filesListedIn(folder);
  const waiting = files.filter((file) => isThere(join(partial, file)));
  if (!isThere(retiring)) await assertOurs(folder, waiting);
  for (const file of old) await assertNotOpen(folder, file);
  await move(join(folder, MANIFEST), retiring);

  const retired = await readManifest(retiring);
  if (retired) {
    await writing(previous, () => mkdir(previous, { recursive: true }));
    for (const file of await filesListedIn(previous))
      if ([...KEPT, MANIFEST].includes(file)) await remove(join(previous, file));
    for (const file of retired.files)
      await (KEPT.includes(file) ? move(join(folder, file), join(previous, file)) : remove(join(folder, file)));
    await move(retiring, join(previous, MANIFEST));
  }
  for (const file of files.slice(0, -1)) await move(join(partial, file), join(folder, file));
  // From here on there is nothing left to resume.
  await remove(join(partial, INTENT));
  await move(join(partial, MANIFEST), join(folder, MANIFEST));
}
