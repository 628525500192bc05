// Holds the shipped types to their promise: every public member has a comment, and the starter compiles against them.
import { execSync } from "node:child_process";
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

execSync("npx --no -- tsc --project scripts/tsconfig.starter.json", { stdio: "inherit" });
