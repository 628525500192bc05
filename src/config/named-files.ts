import { builtInGames, sheetsOf } from "../games/registry.js";
import { isObject, mapValues, member, type Path } from "../util/json.js";
import { isModule, relativePath, resolvePath } from "../util/paths.js";

/** Whether a config's value at this path is a table, which a spreadsheet may hold. */
export function isSheetRule([section, key, ...deeper]: Path): boolean {
  return (
    section === "rules" && deeper.length === 0 && [...builtInGames.values()].some((game) => member(sheetsOf(game), key))
  );
}

/** Whether a config's value at this path is a rule that may name a module. */
export function isModuleRule([section, key, ...deeper]: Path): boolean {
  return section === "rules" && deeper.length === 0 && key === "battle";
}

/** Whether the text at this path of a config names a file. */
function namesFile(path: Path, text: string): boolean {
  const [section] = path;
  if (path.at(-1) === "$folder") return true;
  if ((section === "game" && path.length === 1) || (section === "agents" && path.at(-1) === "type"))
    return isModule(text);
  // Another game may have a rule of the same name that is a plain word.
  if (isSheetRule(path) || (path[2] === "file" && isSheetRule(path.slice(0, 2)))) return /\.\w+$/.test(text);
  if (isModuleRule(path[2] === "type" ? path.slice(0, 2) : path)) return /\.[cm]?[jt]s$/i.test(text);
  if (section === "agents" && path.at(-1) === "turns") return /\.jsonl?$/i.test(text);
  if (section === "start") return path.length === 1;
  return section === "gate" && path.at(-1) === "file";
}

/** A copy of a config, or of its part at `path`, with every file that it names passed through `map`. */
export function mapFiles(value: unknown, map: (file: string) => string, path: Path = []): unknown {
  if (typeof value === "string") return namesFile(path, value) ? map(value) : value;
  if (Array.isArray(value)) return value.map((item, i) => mapFiles(item, map, [...path, i]));
  if (!isObject(value)) return value;
  const isChanges = path[0] === "variants" && path.length === 2;
  const isChoices = path.join(".") === "sweep" || path.join(".") === "tune.parameters";
  // What goes to another process is none of our business.
  const opaque =
    value.type === "process"
      ? ["options"]
      : path.length === 0 && isObject(value.game)
        ? ["agents", ...(value.game.units ? [] : ["rules", "variants", "sweep", "tune"])]
        : [];
  const isRooted =
    (path[0] === "agents" || path[0] === "game") && [value.command, value.files, value.build].some(Array.isArray);
  // A command and its files stay as they are, and the folder in which they are meant moves.
  const folder = isRooted && !("$folder" in value) ? map(".") : ".";
  return mapValues(/^\.\/?$/.test(folder) ? value : { ...value, $folder: undefined }, (item, key) => {
    if (key === "$folder" && item === undefined) return folder;
    if (opaque.includes(key)) return item;
    if (isChoices && Array.isArray(item)) return item.map((choice) => mapFiles(choice, map, key.split(".")));
    return mapFiles(item, map, isChanges ? key.split(".") : [...path, key]);
  });
}

/** The same config for a file in another folder. */
export function rebased<T>(config: T, from: string, to: string): T {
  return mapFiles(config, (file) => relativePath(to, resolvePath(from, file))) as T;
}
