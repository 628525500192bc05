// Moves a command into the checkout of a commit.
import { existsSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { relativePath, resolvePath } from "../../util/paths.js";
import type { Program } from "../process/child.js";
import { environmentOf } from "./environment.js";
import { type Checkout, inCheckout, isInEnvironment, isInPackages, oldPath, wayDown } from "./places.js";
import { pythonPathFor } from "./python.js";

const ENDINGS = process.platform === "win32" ? ["", ".exe", ".cmd", ".bat", ".com"] : [""];

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();
const programAt = (path: string): string | undefined => ENDINGS.map((ending) => path + ending).find(isFile);
const pathFolders = (): string[] => (process.env.PATH ?? "").split(delimiter).filter((each) => isAbsolute(each));

/** A program stays today's if it is installed: in an environment, or on the PATH and no part of the repository. */
function oldProgramFile(checkout: Checkout, folder: string, word: string): string {
  const isBare = !/[/\\]/.test(word);
  const path = isBare
    ? pathFolders()
        .map((each) => programAt(join(each, word)))
        .find(Boolean)
    : resolvePath(folder, word);
  if (path === undefined) return word;
  const file = programAt(path);
  if (file) {
    const real = realpathSync.native(file);
    const way = wayDown(checkout.root, real);
    const isOnPath = isBare || pathFolders().some((each) => wayDown(each, dirname(file)) === "");
    const isInstalled = isOnPath && (way === undefined || isInPackages(way));
    if (
      isInstalled ||
      real === process.execPath ||
      (isInEnvironment(file) && (way === undefined || isInEnvironment(real)))
    )
      return isBare ? word : path;
    // Such as a link that `npm link` made.
    if (isOnPath && inCheckout(checkout, file) === file) return oldPath(checkout, real, word);
  }
  return oldPath(checkout, programAt(inCheckout(checkout, path)) ?? path, word);
}

/** An argument, or what follows its "=", may be a path. A build's may be one that it is to make. */
function oldArgument(checkout: Checkout, folder: string, word: string, isBuild: boolean): string {
  const [, flag = "", value] = /^(-[\w.-]+=)?(.*)$/s.exec(word) as RegExpExecArray;
  const path = resolvePath(folder, value);
  const isPath = isFile(path) || (/[/\\]./.test(value) && isFolder(path));
  if (isPath && isInEnvironment(path) && inCheckout(checkout, path) !== path) return flag + path;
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
