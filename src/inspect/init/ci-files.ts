import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { jsonText, PACKAGE, type ProjectFiles, schemaFile } from "./write.js";

/** The top of the git repository in which a folder lies, or is to lie. */
function rootAbove(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : rootAbove(dirname(folder));
}

/** GitHub looks for workflows only at the top of a repository. Each project in it gets one of its own. */
function workflowOf(folder: string): [string, string] {
  const root = rootAbove(folder) ?? folder;
  const way = relative(root, folder).split(sep).join("/");
  const name = way ? `balance-${way.replace(/[^\p{L}\p{N}_.]+/gu, "-")}` : "balance";
  const defaults = way && `    defaults: { run: { working-directory: ${JSON.stringify(way)} } }\n`;
  const text = `# GitHub runs the gate on every change.
name: ${name}
on: [push, pull_request]
jobs:
  gate:
    runs-on: ubuntu-latest
${defaults}\
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 24 }
      - run: npm install
      - run: npx --no -- sparring gate gate.json --markdown "$GITHUB_STEP_SUMMARY"
`;
  return [relative(folder, join(root, ".github", "workflows", `${name}.yml`)), text];
}

/** The files as a person would list them: a workflow by its whole path, and all in any other folder as one. */
export function shortNames(names: Iterable<string>): string[] {
  return [...new Set([...names].map((name) => (name.endsWith(".yml") ? name : name.split(sep)[0])))];
}

/** sparring is in no registry, so a project brings its own copy for its build server. */
function ownCopy(): [string, string | Uint8Array][] {
  const read = (name: string): Buffer => readFileSync(new URL(name, PACKAGE));
  const manifest = JSON.parse(read("package.json").toString()) as object;
  const built = readdirSync(new URL("dist/", PACKAGE)).filter(
    (name) => /\.(c?js|css|txt)$/.test(name) && !name.startsWith("tested"),
  );
  return [
    [join("sparring", "package.json"), jsonText({ ...manifest, scripts: undefined, devDependencies: undefined })],
    [join("sparring", ".gitignore"), "# All of this must be committed, whatever is ignored above.\n!*\nnode_modules\n"],
    ...built.map((name): [string, Buffer] => [join("sparring", "dist", name), read(`dist/${name}`)]),
  ];
}

/** All that a build server needs to run the gate.json beside a config in `folder`. */
export function ciFiles(folder: string, config: string): ProjectFiles {
  const scripts = { start: `sparring balance ${config}`, test: "sparring gate gate.json" };
  return new Map([
    ["package.json", jsonText({ private: true, scripts, devDependencies: { sparring: "file:./sparring" } })],
    workflowOf(resolve(folder)),
    [".gitignore", "node_modules\nresults\n"],
    schemaFile(),
    ...ownCopy(),
  ]);
}
