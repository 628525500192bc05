import { readFile } from "node:fs/promises";
import type { ResolveHook } from "node:module";
import { fileURLToPath } from "node:url";

const OURSELVES = new URL("./index.js", import.meta.url).href;

/** Lets a plug-in anywhere on disk import "sparring", and be an ES module without a package.json that says so. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  if (specifier === "sparring") return { url: OURSELVES, format: "module", shortCircuit: true };
  const resolved = await next(specifier, context);
  const isUsers = resolved.url.startsWith("file:") && !resolved.url.includes("/node_modules/");
  if (!isUsers || !/\.[jt]s$/.test(new URL(resolved.url).pathname)) return resolved;
  const isCommonJs = /^\s*(module\.exports\b|exports\.\w+\s*=)/m.test(
    await readFile(fileURLToPath(resolved.url), "utf8"),
  );
  return isCommonJs ? resolved : { ...resolved, format: "module" };
};
