import { z } from "zod";
import type { Problem } from "../../../contract/game.js";
import { quoted, suggestion } from "../../../util/text.js";
import { MAX_ACTION_POINTS, MAX_DECK } from "./limits.js";
import type { LanesRules } from "./schema.js";

export const loadoutSchema = z.strictObject({
  actionPoints: z.number().int().min(0).max(MAX_ACTION_POINTS).optional().describe("In place of the rules' own."),
  units: z
    .array(z.string())
    .min(1)
    .max(MAX_DECK)
    .optional()
    .describe("The types that it may deploy or convert to, in place of a dealt deck."),
});

/** What belongs to one contestant in Lanes. */
export type LanesLoadout = z.output<typeof loadoutSchema>;

export function reviewLoadout({ units = [] }: LanesLoadout, rules: LanesRules): Problem[] {
  const known = Object.keys(rules.units);
  return units.flatMap((name, i) =>
    known.includes(name)
      ? []
      : { path: ["units", i], message: `unknown unit type ${quoted(name)}; ${suggestion(name, known)}` },
  );
}
