import { z } from "zod";
import type { Layout, MoveCaption, Scene } from "./drawing.js";

const numberLists = z.array(z.array(z.number()));
const labels = z.array(z.object({ x: z.number(), y: z.number(), text: z.string() }));
export const layoutSchema: z.ZodType<Layout> = z.object({
  width: z.number(),
  height: z.number(),
  lines: numberLists,
  labels,
  spots: numberLists,
  kinds: z.array(z.string()),
  hidesTurns: z.boolean().optional(),
  key: z.object({ text: z.string() }).optional(),
});
export const sceneSchema: z.ZodType<Scene> = z.object({ caption: z.string(), pieces: numberLists, signs: labels });

export const moveCaptionSchema: z.ZodType<MoveCaption> = z.object({
  words: z.string(),
  from: z.number().optional(),
  taken: z.number().optional(),
  lines: numberLists.optional(),
  seen: sceneSchema.optional(),
  sequel: z.array(z.object({ seat: z.number().optional(), text: z.string() })).optional(),
});
