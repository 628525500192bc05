// Bundling is for speed: V8 folds constants within a module but not across imports, which nearly doubles the
// games a second, and a few large files start sooner than hundreds of small ones.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";

/** The libraries that every run needs, and the bundler's helpers. All others are loaded from node_modules by the commands that use them. */
const BUNDLED = [
  "zod",
  "commander",
  "jsonc-parser",
  "csv-stringify",
  "fastest-levenshtein",
  "cli-table3",
  "ml-matrix",
  "@oxc-project",
];

const ENTRIES = {
  cli: "src/cli/main.ts",
  index: "src/index.ts",
  worker: "src/runner/worker.ts",
  page: "src/report/page/main.ts",
  "plugin-hooks": "src/config/plugin-hooks.ts",
};

/** The stages in which the command loads, each with what it imports. Left alone, they would be forty small files. */
const CLI_CHUNKS = [
  { name: "base", test: /src.(cli.(io|interrupt)|core.(errors|version))\.ts$/ },
  { name: "pool", test: /src.runner.pool\.ts$/ },
  { name: "study", test: /src.(cli.perform|studies.telling)\.ts$/ },
];

function isExternal(id, importer = "") {
  return (
    /^[@\w]/.test(id) &&
    !/^\w:[\\/]/.test(id) &&
    !importer.includes("node_modules") &&
    !BUNDLED.includes(id.split("/")[0])
  );
}

/** Each entry is built by itself, so that the worker shares no module with the others. */
async function bundle([name, input]) {
  const { output } = await build({
    input,
    platform: "node",
    external: (id, importer) => id !== input && isExternal(id, importer),
    resolve: {
      mainFields: ["module", "main"],
      alias: { "ml-matrix": join(process.cwd(), "node_modules/ml-matrix/src/index.js") },
    },
    logLevel: "warn",
    output: {
      dir: "dist",
      entryFileNames: `${name}.js`,
      chunkFileNames: `${name}-[name].js`,
      codeSplitting: name === "cli" ? { groups: CLI_CHUNKS } : name !== "worker",
    },
  });
  return output.flatMap((chunk) => chunk.moduleIds ?? []);
}

function licences(modules) {
  const folders = new Set(modules.flatMap((id) => /.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(join(folder, file), "utf8"))].join(
      "\n\n",
    );
  });
}

rmSync("dist", { recursive: true, force: true });
const modules = await Promise.all(Object.entries(ENTRIES).map(bundle));
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licences(modules.flat()).join("\n\n"));
// piscina would require() the worker, and Node aborts if a thread is stopped in the middle of requiring an ES module.
writeFileSync("dist/thread.cjs", 'module.exports = import("./worker.js").then((worker) => worker.default);\n');
copyFileSync("src/report/page/page.css", "dist/page.css");
chmodSync("dist/cli.js", 0o755);
if (!process.argv.includes("--no-types"))
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
