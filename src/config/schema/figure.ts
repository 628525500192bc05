import { z } from "zod";

const PERCENT = /^\s*[-+]?(\d+([.,]\d+)?|[.,]\d+)\s*%\s*$/;

/** A value of one of summary.csv's columns. A rate may be written as "35%". */
export const figureSchema = z.union([
  z.number(),
  z
    .string()
    .regex(PERCENT, 'expected a number such as 0.35, without quotes, or a percentage such as "35%"')
    .transform((text) => Number(`${text.replace(",", ".").replace(/[\s%]/g, "")}e-2`)),
]);
