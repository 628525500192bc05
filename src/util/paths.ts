import { isAbsolute, relative, resolve, sep } from "node:path";

export function isModule(name: string): boolean {
  return /\.[cm]?[jt]s$/i.test(name) || /[/\\]/.test(name);
}

/** The way from a folder to a file, written the same on every system. */
export function relativePath(folder: string, file: string): string {
  const path = relative(folder, file).split(sep).join("/");
  return path.startsWith("../") || isAbsolute(path) ? path : `./${path}`;
}

export function resolvePath(folder: string, path: string): string {
  return resolve(folder, path.replaceAll("\\", "/"));
}
