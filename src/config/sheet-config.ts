import { basename, dirname, extname, resolve } from "node:path";
import { toolsOf, USUAL_GAME } from "../games/registry.js";
import type { Answer } from "../output/answer.js";
import type { JsonObject } from "../util/json.js";
import { Sheets } from "./read/sheets.js";

/** The config that a unit sheet stands for, with paths relative to the sheet's folder, and what it assumes. */
export async function configOfSheet(file: string): Promise<{ config: JsonObject; assumed: Answer }> {
  const [[key, rule]] = Object.entries(toolsOf(USUAL_GAME).sheets ?? {});
  const own = { [key]: `./${basename(file)}` };
  const rules = (await new Sheets(dirname(resolve(file))).inlined(USUAL_GAME, own)) as Record<string, JsonObject>;
  const { config, assumed } = rule.configFor(rules[key]);
  const name = basename(file, extname(file));
  return {
    config: { name, game: USUAL_GAME.name, ...config, rules: { ...own, ...(config.rules as object) } },
    assumed: { ...assumed, sure: true },
  };
}
