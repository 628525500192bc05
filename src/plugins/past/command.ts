// Moves a command into the checkout of a commit.
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { relativePath, resolvePath } from "../../util/paths.js";
import { isFile, isFolder } from "../files.js";
import type { Program } from "../process/launch.js";
import { environmentOf, pythonPathFor } from "./environment.js";
import { type Checkout, inCheckout, isInEnvironment, oldPath, wayDown } from "./places.js";

const ENDINGS = process.platform === "win32" ? [".com", ".exe", ".bat", ".cmd", ""] : [""];

const programAt = (path: string): string | undefined => ENDINGS.map((ending) => path + ending).find(isFile);
const pathFolders = (): string[] => (process.env.PATH ?? "").split(delimiter).filter((each) => isAbsolute(each));

const onPath = (name: string): string | undefined =>
  pathFolders()
    .map((folder) => programAt(join(folder, name)))
    .find(Boolean);

/** Whether a program is a tool that stays today's, and no part of the repository. */
function isInstalled(checkout: Checkout, file: string): boolean {
  const real = realpathSync.native(file);
  const way = wayDown(checkout.root, real);
  if (real === process.execPath) return true;
  if (way !== undefined && !isInEnvironment(checkout, real)) return false;
  return isInEnvironment(checkout, file) || pathFolders().some((each) => wayDown(each, dirname(file)) === "");
}

function oldProgramFile(checkout: Checkout, folder: string, word: string): string {
  const isBare = !/[/\\]/.test(word);
  const path = isBare ? onPath(word) : resolvePath(folder, word);
  if (path === undefined) return word;
  const file = programAt(path);
  if (file && isInstalled(checkout, file)) return isBare ? word : path;
  const old = inCheckout(checkout, path);
  // The Python of an environment that a build has made is a link to an installed one.
  if (existsSync(join(old, "..", "..", "pyvenv.cfg")) && wayDown(checkout.tree, old) !== undefined) return old;
  return oldPath(checkout, programAt(old) ?? path, word);
}

/** An argument, or what follows its "=", may be a path. A build's may be one that it is to make. */
function oldArgument(checkout: Checkout, folder: string, word: string, isBuild: boolean): string {
  const [, flag = "", value] = /^(-[\w.-]+=)?(.*)$/s.exec(word) as RegExpExecArray;
  const path = resolvePath(folder, value);
  const isPath = isFile(path) || (/[/\\]./.test(value) && isFolder(path));
  if (isPath && isInEnvironment(checkout, path) && inCheckout(checkout, path) !== path) return flag + path;
  if (isAbsolute(value) && isFile(path) && isInstalled(checkout, path)) return word;
  if (isPath && !isBuild) oldPath(checkout, path, value);
  if (isAbsolute(value) && inCheckout(checkout, path) !== path) {
    const old = inCheckout(checkout, path);
    if (isPath || existsSync(old)) return flag + old;
  }
  // It may be a list of paths, or a line for a shell.
  const roots = new Set([checkout.root, checkout.root.replaceAll(sep, "/")]);
  return [...roots].reduce(
    (text, root) => text.split(`${root}${root.includes(sep) ? sep : "/"}`).join(checkout.tree + sep),
    word,
  );
}

/** What runs in a checkout in place of a command in today's `folder`. It refuses what the commit can't give. */
export function oldProgram(
  checkout: Checkout,
  folder: string,
  [first, ...rest]: readonly string[],
  { isBuild = false } = {},
): Program {
  const old = oldPath(checkout, resolve(folder), `folder ${relativePath(checkout.root, folder)}`);
  const program = oldProgramFile(checkout, folder, first);
  const env = environmentOf(checkout);
  return {
    command: [program, ...rest.map((word) => oldArgument(checkout, folder, word, isBuild))],
    folder: old,
    env: { ...env, ...pythonPathFor(checkout, program, env) },
  };
}
