// How Node finds and reads plug-ins. The modules of a program that uses the library pass through untouched.
import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { LoadHook, ResolveHook } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { spellingsOf, aliasedFile } from "./aliases.js";

const OURSELVES = new URL("./index.js", import.meta.url).href;

/** A plug-in's address has its hash, and hands it on to its local imports. So an edited module is loaded anew. */
const hashIn = (address = ""): string | undefined => /[?&]plugin=(\w+)/.exec(address)?.[1];

/** The file that a relative import means to TypeScript. */
function fileMeant(specifier: string, parent: string): string | undefined {
  return spellingsOf(specifier, /\.[cm]?tsx?\?/.test(parent)).find((each) =>
    statSync(new URL(each, parent), { throwIfNoEntry: false })?.isFile(),
  );
}

/** Lets a plug-in anywhere on disk import "sparring". */
export const resolve: ResolveHook = async (specifier, context, next) => {
  const { parentURL = "" } = context;
  const inherited = hashIn(parentURL);
  if (specifier === "sparring" && (inherited ?? parentURL.includes("/node_modules/")))
    return { url: OURSELVES, format: "module", shortCircuit: true };
  const aliased = inherited && aliasedFile(specifier, fileURLToPath(parentURL));
  const meant = aliased
    ? pathToFileURL(aliased).href
    : inherited && specifier.startsWith(".")
      ? fileMeant(specifier, parentURL)
      : undefined;
  const resolved = await next(meant ?? specifier, context);
  if (!inherited || !resolved.url.startsWith("file:") || resolved.url.includes("/node_modules/")) return resolved;
  const address = new URL(resolved.url);
  address.searchParams.set("plugin", inherited);
  return { ...resolved, url: address.href };
};

/** Lets it be TypeScript, and an ES module without a package.json that says so. */
export const load: LoadHook = async (address, context, next) => {
  const [, prefix, kind] = /\.([cm]?)(tsx?|js|json)\?/.exec(address) ?? [];
  const isNodes = (kind === "js" && prefix !== "") || context.importAttributes.type === "json";
  if (!hashIn(address) || !kind || isNodes) return next(address, context);
  const file = fileURLToPath(address);
  const source = await readFile(file, "utf8");
  const isCommonJs = prefix === "c" || (prefix === "" && /^\s*(module\.exports\b|exports\.\w+\s*=)/m.test(source));
  if (kind === "js") return isCommonJs ? next(address, context) : { format: "module", source, shortCircuit: true };
  const { transform } = await import("esbuild");
  const { code } = await transform(source, {
    loader: kind as "ts" | "tsx" | "json",
    format: isCommonJs ? "cjs" : "esm",
    target: `node${process.versions.node}`,
    sourcefile: address.replace(/\?.*/, ""),
    sourcemap: "inline",
    sourcesContent: false,
  });
  return { format: isCommonJs ? "commonjs" : "module", source: code, shortCircuit: true };
};
