import { existsSync, readdirSync } from "node:fs";
import { type FileHandle, mkdir, open, rm, rmdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileTrouble, InputError } from "../contract/errors.js";
import { formatVersion, packageVersion, playVersion } from "../util/version.js";
import { type Content, notOurs, replaceFile, writeDurably, writing } from "./files.js";
import { lock } from "./lock.js";
import { MANIFEST, PARTIAL } from "./manifest.js";
import { assertOurs, publish } from "./publish.js";

/** Shows that a `.partial` folder is ours to empty. */
const MARK = ".sparring";

/** An output folder, locked. Files gather in its `.partial/`, and appear only when all are complete. */
export class OutputFolder {
  readonly partial: string;
  private readonly written = new Set<string>();
  private readonly growing = new Map<string, { handle: FileHandle; size: number }>();

  private constructor(
    readonly folder: string,
    private readonly unlock: () => void,
  ) {
    this.partial = join(folder, PARTIAL);
  }

  static async open(folder: string): Promise<OutputFolder> {
    await mkdir(folder, { recursive: true }).catch((error: unknown) => {
      throw new InputError(`can't make the folder ${folder}: ${fileTrouble(error)}`);
    });
    return new OutputFolder(folder, lock(folder));
  }

  has(file: string): boolean {
    return existsSync(join(this.partial, file));
  }

  /** Whether a whole result is waiting to be moved into place. */
  get isComplete(): boolean {
    return this.has(MANIFEST);
  }

  /** Begins afresh, provided that these files can be written in the end. */
  async begin(files: readonly string[]): Promise<void> {
    if (this.isComplete) await this.publish();
    await assertOurs(this.folder, files);
    await this.discard();
    await writing(this.partial, () => mkdir(this.partial).then(() => writeFile(join(this.partial, MARK), "")));
  }

  /** Side by side, as most of the time goes into waiting for the disk. */
  async writeAll(files: readonly (readonly [string, Content])[]): Promise<void> {
    for (const [file] of files) this.written.add(file);
    const outcomes = await Promise.allSettled(
      files.map(([file, content]) => writeDurably(join(this.partial, file), content)),
    );
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  /** Opens a file that grows through the run, cut back to `size`. With `result`, it is published in the end. */
  async grow(file: string, size: number, result: boolean): Promise<void> {
    const path = join(this.partial, file);
    const handle = await writing(path, () => open(path, "a"));
    this.growing.set(file, { handle, size });
    if (result) this.written.add(file);
    if ((await handle.stat()).size < size)
      throw new InputError(`${path} is shorter than its checkpoint says; begin again with --restart`);
    await writing(path, () => handle.truncate(size));
  }

  async append(file: string, chunk: string | Uint8Array): Promise<void> {
    const growing = this.growing.get(file);
    if (!growing) throw new Error(`${file} is not open`);
    await writing(join(this.partial, file), () => growing.handle.appendFile(chunk));
    growing.size += Buffer.byteLength(chunk);
  }

  /** Brings the growing files to the disk, and returns their sizes. */
  async sync(): Promise<Record<string, number>> {
    const growing = [...this.growing];
    const sizes = Object.fromEntries(growing.map(([file, { size }]) => [file, size]));
    await Promise.all(growing.map(([file, { handle }]) => writing(join(this.partial, file), () => handle.sync())));
    return sizes;
  }

  /** Writes run.json, which completes the result, and moves all into place. */
  async finish(study: string, details: object): Promise<string[]> {
    await this.sync();
    await this.closeFiles();
    const files = [...this.written].sort();
    const manifest = { formatVersion, packageVersion, playVersion, study, ...details, files };
    await replaceFile(join(this.partial, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
    await this.publish();
    return files;
  }

  async publish(): Promise<void> {
    await publish(this.folder);
    await this.discard();
  }

  /** Empties .partial/, the mark last. */
  async discard(): Promise<void> {
    await this.closeFiles();
    if (!existsSync(this.partial)) return;
    const entries = readdirSync(this.partial).sort((a, b) => Number(a === MARK) - Number(b === MARK));
    if (entries.length > 0 && !this.has(MARK)) throw notOurs(this.partial);
    await writing(this.partial, async () => {
      for (const entry of entries) await rm(join(this.partial, entry), { recursive: true });
      await rmdir(this.partial);
    });
  }

  async close(): Promise<void> {
    await this.closeFiles().finally(this.unlock);
  }

  private async closeFiles(): Promise<void> {
    const handles = [...this.growing.values()];
    this.growing.clear();
    await Promise.all(handles.map(({ handle }) => handle.close()));
  }
}
