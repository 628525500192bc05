import { basename, extname } from "node:path";
import { lanes } from "../games/lanes/game.js";
import { unitSheet } from "../games/lanes/sheet/unit-sheet.js";
import { beginningOf } from "../plugins/files.js";
import type { JsonObject } from "../util/json.js";

/** The first sign of a file, in any encoding. */
const firstSignOf = (file: string): string | undefined => /[!-~]/.exec(beginningOf(file))?.[0];

/** Whether a file is a unit sheet rather than a config. RPG Maker's enemies are a JSON list, and Excel saves tabs as .txt. */
export function isSheetFile(file: string): boolean {
  if (/\.json$/i.test(file)) return firstSignOf(file) === "[";
  if (/\.txt$/i.test(file)) return !"{/".includes(firstSignOf(file) ?? "");
  return /\.(csv|tsv|xlsx?|xlsm)$/i.test(file);
}

/** The config that a unit sheet stands for, with paths relative to the sheet's folder. */
export function configOfSheet(file: string): JsonObject {
  return {
    name: basename(file, extname(file)),
    game: lanes.name,
    ...unitSheet.usualConfig,
    rules: { units: `./${basename(file)}` },
  };
}
