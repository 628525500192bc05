import { existsSync } from "node:fs";
import { join, basename } from "node:path";
import { InputError } from "../contract/errors.js";
import { forViewer, type Transcript } from "../runner/transcript.js";
import { assertReplaceable, replaceFile } from "../store/files.js";
import { lock } from "../store/lock.js";
import { addFile, MANIFEST, REPORT, RESULT } from "../store/manifest.js";
import { readStored, ROWS_TO_DRAW } from "../store/read-result.js";
import { documentOf, PAGE_MARK, viewerOf } from "./document.js";
import { markup } from "./html.js";

/** Adds the report to a finished output folder, and returns its path. */
export async function writeReport(folder: string): Promise<string> {
  const { reportOf } = await import("./report.js");
  const file = join(folder, REPORT);
  const unlock = existsSync(join(folder, MANIFEST)) ? lock(folder) : undefined;
  try {
    const { result, manifest } = await readStored(folder, ROWS_TO_DRAW);
    await assertReplaceable(file, PAGE_MARK);
    let page: string;
    try {
      page = reportOf(result, manifest.command);
    } catch (error) {
      throw error instanceof TypeError
        ? new InputError(`${join(folder, RESULT)} is damaged: a part of it is missing`)
        : error;
    }
    await addFile(folder, REPORT, page);
    return file;
  } finally {
    unlock?.();
  }
}

/** Draws a history into a page beside it, and returns that page's path. */
export async function writeHistoryPage(file: string): Promise<string> {
  const [{ readHistory }, { historyPage }] = await Promise.all([import("../store/history.js"), import("./history.js")]);
  const { rows = [] } = (await readHistory(file)) ?? {};
  if (rows.length === 0) throw new InputError(`${file} has no figures yet`);
  const page = `${file.replace(/\.csv$/i, "")}.html`;
  await assertReplaceable(page, PAGE_MARK);
  await replaceFile(page, historyPage(basename(file, ".csv"), rows));
  return page;
}

export async function writeViewer(file: string, games: readonly (Transcript & { title: string })[]): Promise<void> {
  await assertReplaceable(file, PAGE_MARK);
  const [{ title }] = games;
  const viewer = viewerOf(games.map((game) => ({ ...forViewer(game), title: game.title })));
  await replaceFile(file, documentOf(title, markup`<h1>${games.length === 1 ? title : "Games"}</h1>${viewer}`));
}
