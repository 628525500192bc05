import { z } from "zod";
import { member } from "../../util/json.js";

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

/** A bare path is short for `{ file }`. */
export const inLongForm = (value: unknown): unknown => (typeof value === "string" ? { file: value } : value);

/** Whether a rule's value names a spreadsheet, rather than being the table. */
export const namesSheet = (value: unknown): boolean =>
  typeof value === "string" || typeof member(value, "file") === "string";
