import { existsSync } from "node:fs";
import { basename, extname, join, dirname } from "node:path";
import type { Plan } from "../config/plan.js";
import { readRule } from "../config/read/spreadsheet.js";
import { readBytes, readText } from "../config/read/text-file.js";
import { configOfSheet } from "../config/sheet-config.js";
import { InputError } from "../contract/errors.js";
import { toolsOf, ruleModuleIn } from "../games/registry.js";
import type { JsonObject } from "../util/json.js";
import { isSheetFile } from "../util/paths.js";
import type { Files, Amendment } from "./draft.js";

export const USUAL_FILE = "sparring.json";

const newFiles = (file: string, config: object): Files => ({
  file,
  bytes: Buffer.from(`${JSON.stringify(config, null, 2)}\n`),
  isNew: true,
});

/** A new project of a built-in game. */
export function usualFiles(game: string): Files {
  const agents = [toolsOf({ name: game }).usualAgent ?? "mcts", "greedy"].map((type) => [type, { type }] as const);
  return newFiles(USUAL_FILE, { game, agents: Object.fromEntries(agents) });
}

/** A config as it is, or for a sheet, the config beside it that names it, or else a new one. */
export async function filesOf(path: string): Promise<Files> {
  if (!isSheetFile(path)) return { file: path, bytes: await readBytes(path), isNew: false };
  const { config } = await configOfSheet(path);
  const stem = basename(path, extname(path));
  for (let n = 0; ; n++) {
    const file = join(dirname(path), n === 0 ? USUAL_FILE : `${stem}${n > 1 ? `-${n}` : ""}.json`);
    if (!existsSync(file)) return newFiles(file, { ...config, name: undefined, gate: undefined });
    if ((await readText(file)).includes(basename(path))) return filesOf(file);
  }
}

/** What makes a table that was pasted or sent the config's own, with the battle that its columns call for. */
export async function tableAmendments(
  { game, config, resolver }: Plan,
  name: string,
  bytes: Buffer,
): Promise<{ amendments: Amendment[]; leftOut: string[] }> {
  const [[key, rule] = []] = Object.entries(toolsOf(game).sheets ?? {});
  if (!key || !rule) throw new InputError(`${game.name} has no table of units`);
  const { value } = await readRule({ file: name }, bytes, game, key, rule);
  const called = ruleModuleIn(game.name, config.rules) ? {} : (rule.configFor(value).config.rules as JsonObject);
  const { value: rules, problems } = await resolver.rules.resolve({ ...config.rules, ...called, [key]: value });
  if (!rules) throw new InputError(problems.map(({ message }) => message).join("\n"));
  const amendments = Object.entries({ ...called, [key]: rules[key] }).map(([own, part]) => ({
    path: ["rules", own],
    value: part,
  }));
  return { amendments, leftOut: [...resolver.rules.leftOutOf(rules).keys()] };
}
