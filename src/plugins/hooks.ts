// How Node finds and reads plug-ins. The modules of a program that uses the library pass through untouched.
// Up to Node 25 the next hook answers with a promise, and since then at once. So these wait for nothing themselves.
import { readFileSync } from "node:fs";
import { createRequire, type LoadHook, type ResolveFnOutput, type ResolveHook } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { spellingsOf, aliasedFile } from "./aliases.js";
import { isFile } from "./files.js";

const OURSELVES = new URL("./index.js", import.meta.url).href;

/** A plug-in's address has its hash, and hands it on to its local imports. So an edited module is loaded anew. */
const hashIn = (address = ""): string | undefined => /[?&]plugin=(\w+)/.exec(address)?.[1];

/** The file that a relative import means to TypeScript. */
function fileMeant(specifier: string, parent: string): string | undefined {
  return spellingsOf(specifier, /\.[cm]?tsx?\?/.test(parent)).find((each) => isFile(new URL(each, parent)));
}

/** Lets a plug-in anywhere on disk import "sparring". */
export const resolve: ResolveHook = (specifier, context, next) => {
  const { parentURL = "", conditions } = context;
  // Since Node 26 `require` comes by too, which finds its own way.
  if (conditions.includes("require")) return next(specifier, context);
  const inherited = hashIn(parentURL);
  if (specifier === "sparring" && (inherited ?? parentURL.includes("/node_modules/")))
    return { url: OURSELVES, format: "module", shortCircuit: true };
  const aliased = inherited && aliasedFile(specifier, fileURLToPath(parentURL));
  const meant = aliased
    ? pathToFileURL(aliased).href
    : inherited && specifier.startsWith(".")
      ? fileMeant(specifier, parentURL)
      : undefined;
  const resolved = next(meant ?? specifier, context);
  if (!inherited) return resolved;
  return resolved instanceof Promise ? resolved.then((late) => marked(late, inherited)) : marked(resolved, inherited);
};

function marked(resolved: ResolveFnOutput, hash: string): ResolveFnOutput {
  if (!resolved.url.startsWith("file:") || resolved.url.includes("/node_modules/")) return resolved;
  const address = new URL(resolved.url);
  address.searchParams.set("plugin", hash);
  return { ...resolved, url: address.href };
}

const esbuild = (): typeof import("esbuild") => createRequire(import.meta.url)("esbuild") as typeof import("esbuild");

const COMPILING = {
  format: "esm",
  target: `node${process.versions.node}`,
  sourcemap: "inline",
  sourcesContent: false,
} as const;

/** Node's `require` reads no TypeScript. So such a module takes its local imports along, and becomes an ES module. */
function fromCommonJs(file: string): string {
  const names = `__filename = ${JSON.stringify(file)}, __dirname = ${JSON.stringify(dirname(file))}`;
  const js = `var ${names}, require = (await import("node:module")).createRequire(__filename);`;
  return esbuild().buildSync({
    ...COMPILING,
    entryPoints: [file],
    outdir: dirname(file),
    write: false,
    bundle: true,
    packages: "external",
    platform: "node",
    banner: { js },
    logLevel: "silent",
  }).outputFiles[0].text;
}

/** Lets it be TypeScript, and an ES module without a package.json that says so. */
export const load: LoadHook = (address, context, next) => {
  const [, prefix, kind] = /\.([cm]?)(tsx?|js|json)\?/.exec(address) ?? [];
  if (!hashIn(address) || !kind) return next(address, context);
  if ((kind === "js" && prefix !== "") || context.importAttributes.type === "json") return next(address, context);
  const file = fileURLToPath(address);
  const source = readFileSync(file, "utf8");
  const isCommonJs = prefix === "c" || (prefix === "" && /^\s*(module\.exports\b|exports\.\w+\s*=)/m.test(source));
  if (kind === "js") return isCommonJs ? next(address, context) : { format: "module", source, shortCircuit: true };
  const code = isCommonJs
    ? fromCommonJs(file)
    : esbuild().transformSync(source, {
        ...COMPILING,
        loader: kind as "ts" | "tsx" | "json",
        sourcefile: address.replace(/\?.*/, ""),
      }).code;
  return { format: "module", source: code, shortCircuit: true };
};
