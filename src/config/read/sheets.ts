import { relative } from "node:path";
import type { Game } from "../../contract/game.js";
import { toolsOf } from "../../games/registry.js";
import { isObject } from "../../util/json.js";
import { resolvePath } from "../../util/paths.js";
import type { Source } from "./source.js";

/** Reads the spreadsheets that a config names in place of a rule, each once. */
export class Sheets {
  readonly notices: string[] = [];
  private readonly read = new Map<string, Promise<unknown>>();

  constructor(private readonly source: Source) {}

  /** The rules with the content of every spreadsheet in place of its path. */
  async inlined(game: Game, rules: unknown): Promise<unknown> {
    let result = rules;
    for (const [key, rule] of Object.entries(toolsOf(game).sheets ?? {})) {
      if (!isObject(result) || typeof result[key] !== "string") continue;
      const file = relative(".", resolvePath(this.source.folder, result[key]));
      const reading =
        this.read.get(file) ??
        import("./spreadsheet.js").then(({ readRule }) => readRule(file, game, key, rule, this.notices));
      this.read.set(file, reading);
      result = { ...result, [key]: await reading };
    }
    return result;
  }
}
