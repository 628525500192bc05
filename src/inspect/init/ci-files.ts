import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE, type ProjectFiles, schemaFile } from "./write.js";

export const WORKFLOW_FILE = join(".github", "workflows", "balance.yml");

const WORKFLOW = `# GitHub runs the gate on every change.
name: balance
on: [push, pull_request]
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: npm install
      - run: npx --no -- sparring gate gate.json --markdown "$GITHUB_STEP_SUMMARY"
`;

/** sparring is in no registry, so a project brings its own copy for its build server. */
function ownCopy(): [string, string | Uint8Array][] {
  const read = (name: string): Buffer => readFileSync(new URL(name, PACKAGE));
  const manifest = {
    ...(JSON.parse(read("package.json").toString()) as object),
    scripts: undefined,
    devDependencies: undefined,
  };
  const built = readdirSync(new URL("dist/", PACKAGE)).filter(
    (name) => /\.(c?js|css|txt)$/.test(name) && !name.startsWith("tested"),
  );
  return [
    [join("sparring", "package.json"), `${JSON.stringify(manifest, null, 2)}\n`],
    ...built.map((name): [string, Buffer] => [join("sparring", "dist", name), read(`dist/${name}`)]),
  ];
}

/** All that a build server needs to run the gate.json beside a config. */
export function ciFiles(config: string): ProjectFiles {
  const scripts = { start: `sparring balance ${config}`, test: "sparring gate gate.json" };
  return new Map([
    [
      "package.json",
      `${JSON.stringify({ private: true, scripts, devDependencies: { sparring: "file:./sparring" } }, null, 2)}\n`,
    ],
    [WORKFLOW_FILE, WORKFLOW],
    [".gitignore", "node_modules\nresults\n"],
    schemaFile(),
    ...ownCopy(),
  ]);
}
