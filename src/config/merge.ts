import { isObject, member, type Path } from "../util/json.js";
import { isModuleRule, isSheetRule } from "./named-files.js";

/** Whether a value replaces the one below it although both are objects. */
function replacesWhole(path: Path, base: unknown, over: unknown): boolean {
  const [section] = path;
  if (section === "sweep" || section === "start" || isSheetRule(path)) return true;
  const type = member(over, "type");
  return (section === "agents" || isModuleRule(path)) && typeof type === "string" && type !== member(base, "type");
}

/** `over` laid on `base`, as `extends` does it: objects merge key by key, and `null` removes a key. */
export function merged(base: unknown, over: unknown, path: Path = []): unknown {
  if (!isObject(over)) return over;
  // Variants are replaced whole, and in them null is a change of its own.
  if (path[0] === "variants") return over;
  const entries = new Map(isObject(base) && !replacesWhole(path, base, over) ? Object.entries(base) : []);
  for (const [key, value] of Object.entries(over)) {
    if (value === null) entries.delete(key);
    else if (value !== undefined) entries.set(key, merged(entries.get(key), value, [...path, key]));
  }
  return Object.fromEntries(entries);
}
