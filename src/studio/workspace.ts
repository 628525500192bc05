import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse } from "jsonc-parser";
import { lostFormulasInWords } from "../config/write/sheet-file.js";
import { withJsonValue, encodedLike } from "../config/write/text.js";
import { messageOf, InputError } from "../contract/errors.js";
import { type Content, replaceFiles } from "../store/files.js";
import { valueAt, isObject } from "../util/json.js";
import { relativePath } from "../util/paths.js";
import { type Draft, type Edit, type Files, savedDraft, withEdits } from "./draft.js";

/** The changes of one value within this many milliseconds are undone as one. */
const ONE_GESTURE = 1500;

const bytesOf = (file: string): Promise<Buffer | undefined> => readFile(file).catch(() => undefined);

/** A config and its sheet, with the edits that aren't saved yet. Only `save` writes anything. */
export class Workspace {
  isInConflict = false;
  trouble: string | undefined;
  draft: Draft;
  private steps: (readonly Edit[])[] = [];
  private lastEdit = 0;
  /** What was last seen on disk, of the config and the sheet. */
  private seen: (Buffer | undefined)[] = [];
  /** The copies of a workbook that were saved, as they were saved. */
  private readonly ownCopies = new Map<string, Buffer>();

  private constructor(
    private files: Files,
    public saved: Draft,
  ) {
    this.draft = saved;
  }

  static async open(files: Files): Promise<Workspace> {
    const workspace = new Workspace(files, await savedDraft(files));
    workspace.seen = await workspace.onDisk();
    return workspace;
  }

  get file(): string {
    return this.files.file;
  }

  get canUndo(): boolean {
    return this.steps.length > 0;
  }

  get isUnsaved(): boolean {
    return this.canUndo || this.files.isNew;
  }

  /** A change that makes the config invalid throws, and leaves all as it was. */
  async edit(step: readonly Edit[]): Promise<void> {
    this.draft = await withEdits(this.file, this.draft, step);
    const pathsOf = (edits: readonly Edit[] = []): string => JSON.stringify(edits.map(({ path }) => path));
    if (performance.now() - this.lastEdit < ONE_GESTURE && pathsOf(this.steps.at(-1)) === pathsOf(step))
      this.steps.pop();
    this.steps.push(step);
    this.lastEdit = performance.now();
  }

  async undo(): Promise<void> {
    const steps = this.steps.slice(0, -1);
    this.draft = steps.length === 0 ? this.saved : await withEdits(this.file, this.saved, steps.flat());
    this.steps = steps;
    this.lastEdit = 0;
  }

  /** Looks for changes on disk, and says whether there were any. Unsaved edits make them a conflict. */
  async look(): Promise<boolean> {
    const now = await this.onDisk();
    if (isDeepStrictEqual(now, this.seen)) return false;
    this.seen = now;
    if (this.canUndo) this.isInConflict = true;
    else await this.reload(false).catch(() => undefined);
    return true;
  }

  /** Takes the files as they are now, with the edits laid over them or dropped. */
  async reload(keepsEdits: boolean): Promise<void> {
    const bytes = await bytesOf(this.file);
    // A config that has been deleted is still here, to be saved again.
    const files = { ...this.files, bytes: bytes ?? this.files.bytes, isNew: !bytes };
    const saved = await savedDraft(files).catch((error: unknown) => {
      this.trouble = messageOf(error);
      throw error;
    });
    const steps = keepsEdits ? this.steps : [];
    this.draft = steps.length === 0 ? saved : await withEdits(this.file, saved, steps.flat());
    this.files = files;
    this.saved = saved;
    this.steps = steps;
    this.isInConflict = false;
    this.trouble = undefined;
    this.seen = await this.onDisk();
  }

  /** Returns what the user should know of the saved files, if anything. */
  async save(): Promise<string | undefined> {
    await this.look();
    if (this.isInConflict || this.trouble)
      throw new InputError(`${basename(this.file)} or its sheet has changed on disk, so nothing was saved`);
    const { sheet, cells, plan } = this.draft;
    let { text } = this.draft;
    const files = new Map<string, Content>();
    let remark: string | undefined;
    if (sheet && cells.length > 0) {
      const file = sheet.ending === ".xlsx" ? await this.copyOf(sheet.name.file) : sheet.name.file;
      const edited = await sheet.edited(cells, plan);
      const content = Buffer.from(edited.bytes);
      remark = lostFormulasInWords(basename(file), edited);
      files.set(file, content);
      this.ownCopies.set(file, content);
      const path = ["rules", "units"];
      const name = relativePath(plan.source.folder, file);
      const written = valueAt(this.saved.plan.source.value, path);
      if (file !== sheet.name.file)
        text = isObject(valueAt(parse(text), path))
          ? withJsonValue(text, [...path, "file"], name)
          : withJsonValue(text, path, isObject(written) ? { ...written, file: name } : name);
    }
    if (this.files.isNew || text !== this.saved.text) files.set(this.file, encodedLike(this.files.bytes, text));
    try {
      await replaceFiles(files, 1);
    } finally {
      // The sheet may be saved and the config not, and that is no change by somebody else.
      this.seen = await this.onDisk();
    }
    await this.reload(false);
    return remark;
  }

  /** A workbook has more in it than we can vouch for, so the user's own is never replaced. */
  private async copyOf(workbook: string): Promise<string> {
    if (this.ownCopies.get(workbook)?.equals(await readFile(workbook))) return workbook;
    for (let n = 2; ; n++) {
      const copy = workbook.replace(/(-\d+)?\.\w+$/, `-${n}.xlsx`);
      if (!existsSync(copy)) return copy;
    }
  }

  private onDisk(): Promise<(Buffer | undefined)[]> {
    const { sheet } = this.saved;
    return Promise.all([this.file, ...(sheet ? [sheet.name.file] : [])].map(bytesOf));
  }
}
