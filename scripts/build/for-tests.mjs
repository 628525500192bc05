// Through vitest's module wrapper, games run six times slower than bundled. So the modules of src/ that tests import
// are bundled into one file, and each gets a stub under dist/tested/, to which the tests' imports are led.
import { readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "rolldown";
import { BUNDLING } from "./bundling.mjs";
import { filesIn } from "./fingerprint.mjs";

export const TO_BUNDLE = { find: /^(?:\.\.\/)+src\/(.+)$/, replacement: `${resolve("dist/tested")}/$1` };

export default async function bundleForTests() {
  const imported = filesIn("tests")
    .filter((file) => file.endsWith(".ts"))
    .flatMap((file) => [...readFileSync(file, "utf8").matchAll(/\.\.\/src\/(.+)\.js"/g)].map(([, name]) => name));
  rmSync("dist/tested", { recursive: true, force: true });
  await build({
    ...BUNDLING,
    checks: { ineffectiveDynamicImport: false },
    input: Object.fromEntries(imported.map((name) => [`tested/${name}`, `src/${name}.ts`])),
    output: { dir: "dist", chunkFileNames: "[name].js", codeSplitting: { groups: [{ name: "tested" }] } },
  });
}
