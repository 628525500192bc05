// The code of ai.js: the Lanes agents by themselves, for browsers as old as ES2015.

import { writeFileSync } from "node:fs";
import { transform } from "esbuild";
import { build } from "rolldown";
import { parseAst } from "rolldown/parseAst";

const OPTIONS = {
  external: ["zod", "fastest-levenshtein"],
  write: false,
  logLevel: "warn",
  treeshake: {
    moduleSideEffects: false,
    propertyReadSideEffects: false,
    manualPureFunctions: ["z", "memoised", "prioritiesSchema"],
  },
  output: { format: "esm" },
};

/** A turn is worked out without these: nobody asks why, nothing is counted, and no battle is really fought. */
const IDLE_STATEMENT =
  /^(this\.)?(narrator|explain|ledger|context\.explain)\?\.|^this\.narrator\.|^(enter|leave)RuleModule\(/;
const IDLE_METHODS = ["format", "refusal", "toString", "endTurn", "nextRead", "whyIllegal", "follow", "notice"];
/** There is one file for the built-in battles, and one for that of a module. */
const IDLE_VALUES = {
  "portable-lanes.js": ["Narrator", "CellAppraiser", "fightChecked"],
  "portable-lanes-module.js": ["Narrator", "BUILT_IN_BATTLES"],
};

/** Its errors list the choices, rather than guess which was meant. */
const LISTING = '{ return "expected " + listOf(known.map(quoted), "or"); }';

function nodesOf(node) {
  if (typeof node !== "object" || node === null) return [];
  return [...(node.type ? [node] : []), ...Object.values(node).flatMap(nodesOf)];
}

/** Bundlers drop unused functions, but no methods. */
function withoutIdleParts(code, values) {
  const nodes = nodesOf(parseAst(code));
  const used = new Set(
    nodes.flatMap((node) =>
      node.type === "MemberExpression" && !node.computed
        ? node.property.name
        : node.type === "ObjectPattern"
          ? node.properties.map(({ key }) => key?.name)
          : [],
    ),
  );
  const cuts = nodes.flatMap((node) => {
    if (node.type === "ExpressionStatement" && IDLE_STATEMENT.test(code.slice(node.start, node.end)))
      return [[node, "{}"]];
    if (node.type === "VariableDeclarator" && values.includes(node.id.name)) return [[node.init, "null"]];
    if (node.type === "FunctionDeclaration" && values.includes(node.id.name)) return [[node.body, "{}"]];
    if (node.type === "FunctionDeclaration" && node.id.name === "suggestion") return [[node.body, LISTING]];
    if (node.type === "ObjectExpression" && node.properties.some(({ key }) => key?.name === "setUp"))
      return node.properties
        .filter(({ key, value }) => IDLE_METHODS.includes(key.name) && value.type !== "Literal")
        .map(({ value }) => [value, "null"]);
    if (node.type !== "ClassBody") return [];
    const isOpening = node.body.some(({ key }) => key?.name === "isAsLeft");
    const isIdle = (name) =>
      !used.has(name) ||
      (IDLE_METHODS.includes(name) && !isOpening) ||
      (name === "evaluate" && node.body.some(({ key }) => key?.name === "legalMoves"));
    return node.body
      .filter(({ type, kind, key }) => type === "MethodDefinition" && kind !== "constructor" && isIdle(key.name))
      .map((method) => [method, ""]);
  });
  const outermost = cuts.filter(
    ([node]) => !cuts.some(([other]) => other !== node && other.start <= node.start && other.end >= node.end),
  );
  return outermost
    .sort(([a], [b]) => b.start - a.start)
    .reduce((text, [{ start, end }, put]) => text.slice(0, start) + put + text.slice(end), code);
}

async function shaken(code, values) {
  const plugins = [
    { name: "text", resolveId: (id) => (id === "text" ? id : null), load: () => withoutIdleParts(code, values) },
  ];
  const [{ code: less }] = (await build({ ...OPTIONS, input: "text", plugins })).output;
  return less.length < code.length ? shaken(less, values) : less;
}

export async function buildPortable() {
  const [{ code }] = (
    await build({
      ...OPTIONS,
      input: "src/games/lanes/portable/main.ts",
      transform: {
        assumptions: { setPublicClassFields: true },
        typescript: { removeClassFieldsWithoutInitializer: true },
      },
    })
  ).output;
  for (const [file, values] of Object.entries(IDLE_VALUES)) {
    const body = (await shaken(code, values))
      .replace(/^(import|export) .*;$/gm, "")
      .replaceAll("#compiled", "ownRules");
    const { code: old } = await transform(body, { target: "es2015", charset: "ascii" });
    writeFileSync(
      `dist/${file}`,
      old
        .replace(/\/\* @__PURE__ \*\/ |^ *(\/\*\*[^]*?\*\/|\/\/.*)\n|;$(?!\n *[[(`])/gm, "")
        .replace(/^( {2})+/gm, (indent) => "\t".repeat(indent.length / 2)),
    );
  }
}
