import { relative } from "node:path";
import { z } from "zod";
import { InputError } from "../../contract/errors.js";
import type { Game } from "../../contract/game.js";
import { toolsOf } from "../../games/registry.js";
import { isObject, type JsonObject, member } from "../../util/json.js";
import { resolvePath } from "../../util/paths.js";
import { validate } from "../schema/validate.js";

export const sheetNameSchema = z.strictObject({
  file: z.string(),
  sheet: z.string().optional().describe("Of a workbook."),
  columns: z.record(z.string(), z.string()).optional().describe('Your own headers, such as {"hp": "Toughness"}.'),
});

/** Whether a rule's value names a spreadsheet, rather than being the table. */
export const namesSheet = (value: unknown): boolean =>
  typeof value === "string" || typeof member(value, "file") === "string";

/** Reads the spreadsheets that a config in `folder` names in place of a rule, each once. */
export class Sheets {
  readonly notices: string[] = [];
  private readonly read = new Map<string, Promise<JsonObject>>();

  constructor(private readonly folder: string) {}

  /** The rules with the content of every spreadsheet in place of its name. */
  async inlined(game: Game, rules: unknown): Promise<unknown> {
    let result = rules;
    for (const [key, rule] of Object.entries(toolsOf(game).sheets ?? {})) {
      if (!isObject(result) || !namesSheet(result[key])) continue;
      const { value, problems } = validate(
        sheetNameSchema,
        typeof result[key] === "string" ? { file: result[key] } : result[key],
      );
      if (!value)
        throw new InputError(problems.map(({ path, message }) => `${[key, ...path].join(".")}: ${message}`).join("\n"));
      const name = { ...value, file: relative(".", resolvePath(this.folder, value.file)) };
      const reading =
        this.read.get(JSON.stringify(name)) ??
        import("./spreadsheet.js").then(({ readRuleFile }) => readRuleFile(name, game, key, rule, this.notices));
      this.read.set(JSON.stringify(name), reading);
      result = { ...result, [key]: await reading };
    }
    return result;
  }
}
