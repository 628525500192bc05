import { z } from "zod";
import type { Problem } from "../../contract/game.js";

export const rulesSchema = z.strictObject({
  stones: z.number().int().min(3).max(12).default(9).describe("Stones for each player."),
  removeFromMills: z
    .enum(["ifNoOther", "never", "always"])
    .default("ifNoOther")
    .describe("When a stone that stands in a mill may be taken."),
  doubleMill: z.literal([1, 2]).default(1).describe("Removals for two mills closed at once."),
  flying: z.boolean().default(true).describe("Whether a player with three stones left may move to any free point."),
  recloseDelay: z
    .number()
    .int()
    .min(0)
    .max(3)
    .default(0)
    .describe("Other turns to make before closing a mill that one has opened."),
  sameMill: z.enum(["stones", "line"]).default("stones").describe("What that delay calls the same mill."),
  alternateLines: z
    .boolean()
    .default(false)
    .describe("Whether a mill earns nothing on the line of one's last removal."),
  drawAfter: z
    .number()
    .int()
    .min(1)
    .max(1000)
    .default(100)
    .describe("Turns in a row without a placement or removal that draw."),
  repetitions: z
    .number()
    .int()
    .min(0)
    .max(10)
    .refine((count) => count !== 1, "expected 2 to 10, or 0 to turn it off, found 1")
    .default(3)
    .describe("Occurrences of one position that draw; 0 turns it off."),
});

/** With every default filled in. `sparring list` describes each rule. */
export type MillRules = z.output<typeof rulesSchema>;

export function reviewRules({ sameMill, recloseDelay }: MillRules): Problem[] {
  if (sameMill !== "line" || recloseDelay > 0) return [];
  return [{ path: ["sameMill"], message: "this has no effect while recloseDelay is 0", warning: true }];
}
