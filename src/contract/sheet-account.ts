import { z } from "zod";

/** How a unit sheet was understood. Columns go by their headers. */
export interface SheetAccount {
  /** Its name, without the folder. */
  readonly file: string;
  /** How many unit types it gave. */
  readonly types: number;
  /** The header for each key. */
  readonly read: Readonly<Record<string, string>>;
  /** These make no difference. */
  readonly passedOver: readonly string[];
  /** These may matter, and play no part. */
  readonly leftOut: readonly string[];
  /** The rows that are no unit types. */
  readonly rowsLeftOut: readonly string[];
  /** What a reader should check, each a sentence. */
  readonly assumed: readonly string[];
}

const texts = z.array(z.string());

export const sheetAccountSchema: z.ZodType<SheetAccount> = z.object({
  file: z.string(),
  types: z.number(),
  read: z.record(z.string(), z.string()),
  passedOver: texts,
  leftOut: texts,
  rowsLeftOut: texts,
  assumed: texts,
});
