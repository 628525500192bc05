// Holds the shipped types to their promise: every public member has a comment, and the starter compiles against them.
import { readFileSync } from "node:fs";
import ts from "typescript";

const FILE = "dist/types/index.d.ts";
const source = ts.createSourceFile(FILE, readFileSync(FILE, "utf8"), ts.ScriptTarget.Latest, true);
const isExported = (node) => node.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword);
const named = source.statements.flatMap((statement) => [
  ...(isExported(statement) ? [statement] : []),
  ...(statement.members ?? []),
]);
const bare = named.filter((node) => ts.getJSDocCommentsAndTags(node).length === 0);
for (const node of bare)
  console.error(`${FILE}: ${node.parent.name?.text ?? "the package"} has ${node.name?.text} without a comment`);
process.exitCode = Number(bare.length > 0 || named.length === 0);

// The starter is copied into users' projects, which are mostly as strict as `tsc --init` makes them.
const { options } = ts.convertCompilerOptionsFromJson(
  {
    module: "nodenext",
    target: "esnext",
    types: [],
    strict: true,
    noUncheckedIndexedAccess: true,
    exactOptionalPropertyTypes: true,
    verbatimModuleSyntax: true,
    isolatedModules: true,
    skipLibCheck: true,
    noEmit: true,
  },
  ".",
);
const starter = ts.sys.readDirectory("configs/starter", [".ts"]);
const faults = ts.getPreEmitDiagnostics(ts.createProgram(starter, options));
if (faults.length > 0) console.error(ts.formatDiagnostics(faults, ts.createCompilerHost(options)));
process.exitCode ||= Number(faults.length > 0);
