// Where a path of today lies in the checkout of a commit.
import { existsSync, mkdirSync, copyFileSync, realpathSync, symlinkSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { codeOf, InputError } from "../../contract/errors.js";
import { isFile, isFolder } from "../files.js";
import { theCommit } from "./git.js";

/** A working tree, and the folder that stands in for it. */
export interface Places {
  readonly root: string;
  readonly tree: string;
}

/** The whole of a commit, in a folder of its own. It is plain data, fit to send to a thread. */
export interface Checkout extends Places {
  readonly commit: string;
  /** The commit, and a digest of the build that has run in it. */
  readonly id: string;
  readonly changedLockfiles: readonly string[];
  /** The packages that can't be had as they were, each with the reason. */
  readonly withheld: Readonly<Record<string, string>>;
}

/** The way down from a folder to a path, by their names alone. */
export function wayDown(folder: string, path: string): string | undefined {
  const way = relative(folder, path);
  return way.split(sep)[0] === ".." || isAbsolute(way) ? undefined : way;
}

/** The same, also by a link that leads into the folder. Links within it aren't followed: a commit has its own. */
export function wayInto(root: string, path: string): string | undefined {
  const way = wayDown(root, path);
  if (way !== undefined || dirname(path) === path) return way;
  const above = wayInto(root, dirname(path));
  if (above !== undefined) return join(above, basename(path));
  try {
    return wayDown(root, realpathSync.native(path));
  } catch {
    return undefined;
  }
}

/** A path outside the working tree stays as it is. */
export function inCheckout({ root, tree }: Places, path: string): string {
  const way = wayDown(tree, path) ?? wayInto(root, path);
  return way === undefined ? path : join(tree, way);
}

export const inWorkingTree = ({ root, tree }: Places, path: string): string => join(root, relative(tree, path));

/** Refuses a file that is neither the commit's nor an installed package's. */
export function assertOld({ root, tree, commit }: Checkout, path: string, shown = path): void {
  const real = existsSync(path) ? realpathSync.native(path) : path;
  const way = wayDown(root, real);
  if (wayDown(tree, real) !== undefined || isInPackages(way ?? real)) return;
  throw new InputError(
    way === undefined
      ? `${shown} lies outside the repository, so it can't be had from ${theCommit(commit)}`
      : `${theCommit(commit)} names ${shown} by an absolute path, which leads to today's file`,
  );
}

/** Where a checkout has one of today's paths. It refuses what the commit can't give. */
export function oldPath(checkout: Checkout, path: string, shown: string): string {
  const { commit, id } = checkout;
  const old = inCheckout(checkout, path);
  assertOld(checkout, old, shown);
  if (existsSync(old)) return old;
  const advice =
    id === commit
      ? '; if it has to be made, give this agent a "build", such as ["make"]'
      : ", and its build doesn't make it";
  throw new InputError(`${theCommit(commit)} has no ${shown}${advice}`);
}

export const isInPackages = (path: string): boolean => path.split(/[/\\]/).includes("node_modules");

/** Whether it lies in an environment of Python or conda that is only installed: one that shares no folder with the commit. */
export function isInEnvironment(places: Places, path: string): boolean {
  const old = inCheckout(places, path);
  if (wayDown(path, places.root) !== undefined || (old !== path && isFolder(old))) return false;
  if (["pyvenv.cfg", "conda-meta"].some((mark) => existsSync(join(path, mark)))) return true;
  return dirname(path) !== path && isInEnvironment(places, dirname(path));
}

/** Windows lets anyone link to a folder, but few to a file. There a copy has to do. */
export function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  try {
    symlinkSync(target, path, isFile(target) ? "file" : "junction");
  } catch (error) {
    if (!isFile(target) || codeOf(error) !== "EPERM") throw error;
    copyFileSync(target, path);
  }
}
