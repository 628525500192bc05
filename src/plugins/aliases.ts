import { dirname } from "node:path";
import { createPathsMatcher, getTsconfig } from "get-tsconfig";
import { isFile } from "./files.js";

const ENDINGS = [".ts", ".tsx", ".js", ".json", "/index.ts", "/index.js"];
const tsconfigs = new Map<string, unknown>();

/** What a path may mean to TypeScript, which lets it leave out the ending, or write .js for .ts. The likeliest first. */
export function spellingsOf(path: string, isFromTypeScript: boolean): string[] {
  const typed = path.replace(/\.([cm]?)js$/, ".$1ts");
  return [...(isFromTypeScript ? [typed, path] : [path, typed]), ...ENDINGS.map((ending) => path + ending)];
}

/** The file that an import means by the `paths` of the nearest tsconfig.json, if any. */
export function aliasedFile(specifier: string, importer: string): string | undefined {
  if (/^(\.|node:|sparring$)/.test(specifier)) return undefined;
  try {
    const tsconfig = getTsconfig(dirname(importer), "tsconfig.json", tsconfigs);
    const paths = (tsconfig && createPathsMatcher(tsconfig)?.(specifier)) ?? [];
    return paths.flatMap((path) => spellingsOf(path, true)).find(isFile);
  } catch {
    // A plug-in that needs no alias isn't held up by a broken tsconfig.
    return undefined;
  }
}
