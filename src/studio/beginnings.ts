import { existsSync } from "node:fs";
import { basename, extname, join, dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse } from "jsonc-parser";
import { loadPlan } from "../config/load.js";
import type { Override } from "../config/overrides.js";
import type { Plan } from "../config/plan.js";
import { readRule } from "../config/read/rule-file.js";
import { Source } from "../config/read/source.js";
import { decodeText, readBytes } from "../config/read/text-file.js";
import { configOfSheet, isSheetFile } from "../config/sheet-config.js";
import { encodedLike, withJsonValue } from "../config/write/text.js";
import { InputError } from "../contract/errors.js";
import type { SheetAccount } from "../contract/sheet-account.js";
import { sheetsOf, builtInGames } from "../games/registry.js";
import { isAmong } from "../store/ownership.js";
import { isObject, valueAt } from "../util/json.js";
import { resolvePath } from "../util/paths.js";
import type { Files, Edit } from "./draft.js";

export const USUAL_FILE = "sparring.json";

const newFiles = (file: string, config: object): Files => ({
  file,
  bytes: Buffer.from(`${JSON.stringify(config, null, 2)}\n`),
  isNew: true,
});

const GREEDY = { greedy: { type: "greedy" } };

/** `balance` goes by a config's first agent, and for a bare sheet by greedy. So both give the same verdicts. */
const withGreedyFirst = (agents: object): object => ({ ...GREEDY, ...agents });

/** A new project of a built-in game. */
export function usualFiles(game: string): Files {
  const builtIn = builtInGames.get(game);
  const type = builtIn?.design?.usualAgent ?? "mcts";
  const agents = { [type]: { type }, ...GREEDY };
  return newFiles(USUAL_FILE, { game, agents: builtIn && sheetsOf(builtIn) ? withGreedyFirst(agents) : agents });
}

/** Whether a config takes its units from this very file. */
async function namesSheet(config: string, sheet: string): Promise<boolean> {
  const source = await Source.read(config).catch(() => undefined);
  const units = valueAt(source?.value, ["rules", "units"]);
  const file = isObject(units) ? units.file : units;
  return source !== undefined && typeof file === "string" && isAmong(sheet, [resolvePath(source.folder, file)]);
}

/** A config as it is, or for a sheet, the config beside it that names it, or else a new one. */
export async function filesOf(path: string): Promise<Files> {
  if (!isSheetFile(path)) return { file: path, bytes: await readBytes(path), isNew: false };
  const config = configOfSheet(path);
  const stem = basename(path, extname(path));
  for (let n = 0; ; n++) {
    const file = join(dirname(path), n === 0 ? USUAL_FILE : `${stem}${n > 1 ? `-${n}` : ""}.json`);
    if (!existsSync(file))
      return newFiles(file, {
        ...config,
        agents: withGreedyFirst(config.agents as object),
        name: undefined,
        gate: undefined,
      });
    if (await namesSheet(file, path)) return filesOf(file);
  }
}

/** With what the flags say of the sheet written into the config, still to be saved. */
export async function withOverrides(files: Files, overrides: readonly Override[]): Promise<Files> {
  if (overrides.length === 0) return files;
  const before = decodeText(files.bytes, files.file);
  const { source } = await loadPlan(parse(before) as object, overrides, files.file);
  const paths = overrides.map(({ path = [] }) => path.slice(0, 2));
  const text = paths.reduce((sum, path) => withJsonValue(sum, path, valueAt(source.value, path)), before);
  return { ...files, bytes: encodedLike(files.bytes, text), isNew: true };
}

/** What makes a table that was pasted or sent the config's own, with the rules that its columns call for. */
export async function tableEdits(
  { game, config, resolver }: Plan,
  name: string,
  bytes: Buffer,
): Promise<{ edits: Edit[]; account?: SheetAccount }> {
  const rule = sheetsOf(game)?.units;
  if (!rule) throw new InputError(`${game.name} has no table of units`);
  const { value, implied } = await readRule({ file: name }, rule, bytes);
  const { battle, ...written } = resolver.rules.asWritten(config.rules);
  const wanted = { ...implied, ...written, ...(isObject(battle) && { battle }), units: value };
  const { value: rules, problems } = await resolver.rules.resolve(wanted);
  if (!rules) throw new InputError(problems.map(({ message }) => message).join("\n"));
  const keys = [...new Set(["units", "battle", ...Object.keys(rules)])];
  const edits = keys
    .filter(
      (key) =>
        key === "units" ||
        !isDeepStrictEqual(rules[key], config.rules[key]) ||
        (key in rules && !(key in written) && ["damage", "elements"].includes(key)),
    )
    .map((key) => ({ path: ["rules", key], value: rules[key] }));
  return { edits, account: resolver.rules.sheetOf(rules)?.account };
}
