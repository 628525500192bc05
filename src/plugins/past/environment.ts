import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Environment, NO_REPOSITORY } from "./git.js";
import { inCheckout, isInEnvironment, type Places } from "./places.js";

/** The variables that must change for a program in a checkout, as they lead to the working tree. */
export function environmentOf(places: Places): Environment {
  const changes = Object.entries(process.env).flatMap(([name, value = ""]) => {
    const moved = value.split(delimiter).map((path) => {
      if (!isAbsolute(path)) return path;
      const old = inCheckout(places, path);
      const isTool =
        old !== path && (isInEnvironment(places, path) || (name.toUpperCase() === "PATH" && !existsSync(old)));
      return isTool ? path : old;
    });
    return moved.join(delimiter) === value ? [] : [[name, moved.join(delimiter)] as const];
  });
  return { ...Object.fromEntries(changes), ...NO_REPOSITORY };
}

/** Prints where Python looks for modules, and the folders from which packages were installed, as by `pip install -e`. */
const SOURCES = `
import json, sys
from importlib.metadata import distributions
for path in sys.path: print(json.dumps(path))
for each in distributions(): print(json.dumps(json.loads(each.read_text("direct_url.json") or "{}").get("url", "")))
`;

/** Puts the checkout's own packages ahead of those that were installed from the working tree. */
export function pythonPathFor(places: Places, program: string, env: Environment): Environment {
  if (!/^(py|python[\d.]*)(\.exe)?$/i.test(basename(program))) return {};
  const all = { ...process.env, ...env };
  const { stdout } = spawnSync(program, ["-B", "-c", SOURCES], {
    cwd: places.tree,
    env: all,
    encoding: "utf8",
    windowsHide: true,
  });
  const own = (stdout?.match(/^".+"/gm) ?? [])
    .map((line) => JSON.parse(line) as string)
    .flatMap((text) => (text.startsWith("file:///") ? [join(fileURLToPath(text), "src"), fileURLToPath(text)] : text))
    .filter((path) => isAbsolute(path) && !isInEnvironment(places, path) && inCheckout(places, path) !== path)
    .map((path) => inCheckout(places, path));
  return own.length === 0 ? {} : { PYTHONPATH: [all.PYTHONPATH, ...own].filter(Boolean).join(delimiter) };
}
