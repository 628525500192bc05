import { execSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** One file, with only what src/index.ts leads to. The native compiler writes the declarations, as it is far quicker. */
export async function buildTypes(file) {
  const declarations = mkdtempSync("dist/declarations-");
  try {
    execSync(`npx --no -- tsc --noCheck --outDir ${declarations}`, { stdio: "inherit" });
    const { generateDtsBundle } = await import("dts-bundle-generator");
    const [types] = generateDtsBundle(
      [{ filePath: `${declarations}/index.d.ts`, output: { noBanner: true, exportReferencedTypes: false } }],
      { preferredConfigPath: "scripts/build/tsconfig.types.json" },
    );
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, types);
  } finally {
    rmSync(declarations, { recursive: true });
  }
}
