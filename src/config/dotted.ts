import { InputError } from "../contract/errors.js";
import { isObject, member, type Path } from "../util/json.js";
import { LIMITS } from "../util/limits.js";
import { quoted, suggestion } from "../util/text.js";

/** `names` may have dots themselves, as `Dr. Fume` does. */
export function parsePath(dotted: string, names: readonly string[] = []): string[] {
  const longestFirst = names.filter((name) => name.includes(".")).sort((a, b) => b.length - a.length);
  const path: string[] = [];
  for (let rest = `${dotted}.`; rest !== "";) {
    const key = longestFirst.find((name) => rest.startsWith(`${name}.`)) ?? rest.slice(0, rest.indexOf("."));
    path.push(key.trim());
    rest = rest.slice(key.length + 1);
  }
  if (path.includes("")) throw new InputError(`${quoted(dotted)} is no dotted path, such as rules.rounds`);
  if (path.includes("__proto__")) throw new InputError("the name __proto__ is reserved");
  if (path.length > LIMITS.nesting) throw new InputError(`the path nests deeper than the limit of ${LIMITS.nesting}`);
  return path;
}

/**
 * A copy of `root` with one value changed, or removed by `null`; all else is shared. Where the way there is
 * missing, it is taken from `defaults`, so that the values around the changed one stay what they were.
 */
export function withValue(root: unknown, path: Path, value: unknown, defaults?: unknown, depth = 0): unknown {
  if (depth === path.length) return value;
  const key = String(path[depth]);
  const here = root ?? defaults ?? {};
  const changed = withValue(member(here, key), path, value, member(defaults, key), depth + 1);
  const way = path.slice(0, depth).join(".");
  if (Array.isArray(here)) {
    if (!/^\d+$/.test(key) || Number(key) > here.length) {
      throw new InputError(
        `${way} is a list of ${here.length}, so expected a place in it from 0, found ${quoted(key)}`,
      );
    }
    return (here as unknown[]).toSpliced(Number(key), 1, ...(changed === null ? [] : [changed]));
  }
  if (!isObject(here)) throw new InputError(`${way} is ${quoted(here)}, which has no parts`);
  if (changed !== null) return { ...here, [key]: changed };
  const known = Object.keys({ ...here, ...(isObject(defaults) && defaults) });
  if (depth > 1 && !known.includes(key))
    throw new InputError(`there is no ${quoted(key)} to remove; ${suggestion(key, known)}`);
  // A table keeps under a symbol how its sheet was read, and that must stay.
  const { [key]: _, ...rest } = here;
  return rest;
}

/** The names of the unit types in some rules, which a path may lead through. */
export const typeNamesIn = (rules: unknown): string[] => {
  const units = member(rules, "units");
  return isObject(units) ? Object.keys(units) : [];
};
