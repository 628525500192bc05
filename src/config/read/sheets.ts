import { relative } from "node:path";
import { z } from "zod";
import { InputError } from "../../contract/errors.js";
import type { Game } from "../../contract/game.js";
import { toolsOf } from "../../games/registry.js";
import type { SheetReading } from "../../games/tools/sheet.js";
import { isObject, member } from "../../util/json.js";
import { resolvePath } from "../../util/paths.js";
import { validate } from "../schema/validate.js";

const cell = z.union([z.string(), z.number(), z.boolean()]);

export const sheetNameSchema = z.strictObject({
  file: z.string(),
  sheet: z.union([z.string(), z.number()]).optional().describe("Of a workbook."),
  columns: z
    .record(z.string(), z.union([z.string(), z.number()]))
    .optional()
    .describe('Your own headers, or formulas of them, such as {"hp": "health + max_shields"}.'),
  ignore: z
    .union([z.array(z.string()), z.string()])
    .optional()
    .describe('The columns that make no difference; "*" is all that are left out.'),
  where: z
    .record(z.string(), z.union([z.array(cell), cell]))
    .optional()
    .describe('Only these rows, such as {"faction": ["zerg", "terran"], "tier": "<=3"}.'),
});

/** A spreadsheet as a config names it. */
export type SheetName = z.output<typeof sheetNameSchema>;

/** Whether a rule's value names a spreadsheet, rather than being the table. */
export const namesSheet = (value: unknown): boolean =>
  typeof value === "string" || typeof member(value, "file") === "string";

/** Reads the spreadsheets that a config in `folder` names in place of a rule, each once. */
export class Sheets {
  readonly notices = new Set<string>();
  private readonly read = new Map<string, Promise<SheetReading>>();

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
      const id = JSON.stringify([key, name]);
      const pending = this.read.get(id) ?? import("./rule-file.js").then(({ readRule }) => readRule(name, rule));
      this.read.set(id, pending);
      const reading = await pending;
      for (const notice of reading.notices) this.notices.add(notice);
      result = { ...reading.implied, ...result, [key]: reading.value };
    }
    return result;
  }
}
