import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : [])).sort();
}

/** Changes with anything that the build depends on. */
export function fingerprint() {
  const hash = createHash("sha256");
  for (const file of [
    "package.json",
    "package-lock.json",
    "tsconfig.json",
    ...filesIn("src"),
    ...filesIn("scripts/build"),
  ])
    hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest("hex");
}
