import { spawnSync } from "node:child_process";
import { basename, delimiter, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Environment } from "./git.js";
import { inCheckout, isInEnvironment, type Places } from "./places.js";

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
