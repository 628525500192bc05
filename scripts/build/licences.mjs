import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Those of the packages that these bundled modules come from. */
export function licences(modules) {
  const folders = new Set(modules.flatMap((id) => /.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(join(folder, file), "utf8"))].join(
      "\n\n",
    );
  });
}
