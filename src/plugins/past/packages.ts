// Gives a checkout its node_modules: the repository's own packages from the commit, and those of a registry from today.
import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isObject, member } from "../../util/json.js";
import { inCheckout, inWorkingTree, isInPackages, link, type Places, wayDown } from "./places.js";

const OURSELVES = "sparring";
const ARCHIVE = /\.(tgz|tar|tar\.gz)$/;

const isThere = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

function manifestIn(folder: string): unknown {
  try {
    return JSON.parse(readFileSync(join(folder, "package.json"), "utf8").trim());
  } catch {
    return undefined;
  }
}

/** Whether today's file has the same content, whatever its line ends. */
export function isUnchanged(places: Places, file: string): boolean {
  const textOf = (path: string): string | false =>
    existsSync(path) && readFileSync(path, "latin1").replaceAll("\r\n", "\n");
  return textOf(file) === textOf(inWorkingTree(places, file));
}

function namesIn(packages: string): string[] {
  return (existsSync(packages) ? readdirSync(packages) : []).flatMap((name) =>
    name.startsWith("@") ? namesIn(join(packages, name)).map((inner) => `${name}/${inner}`) : name,
  );
}

function copy(places: Places, from: string, to: string): void {
  const stats = lstatSync(from);
  mkdirSync(dirname(to), { recursive: true });
  if (stats.isSymbolicLink()) link(inCheckout(places, resolve(dirname(from), readlinkSync(from))), to);
  else if (stats.isFile()) copyFileSync(from, to, constants.COPYFILE_FICLONE);
  else if (stats.isDirectory()) for (const name of readdirSync(from)) copy(places, join(from, name), join(to, name));
}

/** The patterns by which npm, Yarn or pnpm know the workspaces of a folder. */
function workspacesOf(folder: string): RegExp[] {
  const listed = member(manifestIn(folder), "workspaces");
  const patterns = member(listed, "packages") ?? listed;
  return (Array.isArray(patterns) ? patterns : []).map((pattern) => {
    const escaped = String(pattern)
      .replace(/^\.\/|\/$/g, "")
      .replace(/[.+?^${}()|[\]\\]/g, "\\$&");
    return new RegExp(`^${escaped.replace(/\*+/g, (stars) => (stars === "*" ? "[^/]*" : ".*"))}$`);
  });
}

/** The folders of the commit's package.json files. */
function projectsIn({ tree }: Places, files: readonly string[]): string[] {
  return files
    .filter((file) => basename(file) === "package.json" && !isInPackages(wayDown(tree, file) ?? ""))
    .map((file) => dirname(file));
}

function dependenciesOf(folder: string, kinds: readonly string[]): [string, unknown][] {
  const manifest = manifestIn(folder);
  return kinds.map((kind) => member(manifest, kind)).flatMap((each) => (isObject(each) ? Object.entries(each) : []));
}

/** The node_modules folders of a checkout, while they are filled. */
class Packages {
  readonly withheld = new Map<string, string>();
  private readonly byName: Map<unknown, string>;

  constructor(
    private readonly places: Places,
    projects: readonly string[],
  ) {
    this.byName = new Map(projects.map((folder) => [member(manifestIn(folder), "name"), folder]));
  }

  /** Those that a package.json of the commit names by a path, or as workspaces. Today they may have moved, or be gone. */
  provideNamed(project: string): void {
    const { places } = this;
    const kinds = ["dependencies", "devDependencies", "optionalDependencies"];
    for (const [name, version] of dependenciesOf(project, kinds)) {
      const [, path] = /^(?:file:|link:|portal:|(?=\.\.?\/))(.+)/.exec(String(version)) ?? [];
      const workspace = String(version).startsWith("workspace:") && this.byName.get(name);
      if (workspace) this.provide(project, name, workspace);
      if (!path || name === OURSELVES) continue;
      const target = inCheckout(places, resolve(inWorkingTree(places, project), path));
      if (!ARCHIVE.test(path)) this.provide(project, name, target);
      else if (wayDown(places.tree, target) === undefined || !existsSync(target) || !isUnchanged(places, target))
        this.withheld.set(name, `came from ${path}, and what is installed may be another`);
    }
    const patterns = workspacesOf(project);
    for (const [name, folder] of this.byName) {
      const way = wayDown(project, folder)?.replaceAll("\\", "/");
      if (way && typeof name === "string" && patterns.some((each) => each.test(way)))
        this.provide(project, name, folder);
    }
  }

  /** All else that is installed today in the counterparts of these folders. */
  provideInstalled(folders: readonly string[], isForBuild: boolean): void {
    const { places } = this;
    const installed = folders.flatMap((folder) => {
      const packages = join(inWorkingTree(places, folder), "node_modules");
      return namesIn(packages)
        .map((name) => ({ folder, name, from: join(packages, name) }))
        .filter(({ name, from }) => name !== ".cache" && existsSync(from) && this.isOpen(folder, name));
    });
    // Behind a link, a package would find today's version of an own package that it needs.
    const needsOwn = ({ from }: { from: string }): boolean =>
      dependenciesOf(from, ["dependencies", "peerDependencies"]).some(
        ([name]) => name !== OURSELVES && this.byName.has(name),
      );
    const isCopied = isForBuild || installed.some(needsOwn);
    for (const { folder, name, from } of installed) {
      const real = realpathSync.native(from);
      const to = join(folder, "node_modules", name);
      const isOwn = lstatSync(from).isSymbolicLink() && !isInPackages(wayDown(places.root, real) ?? real);
      if (name === OURSELVES) link(real, to);
      else if (isOwn) this.provide(folder, name, this.byName.get(name) ?? inCheckout(places, real));
      else if (isCopied || name === ".bin") copy(places, from, to);
      else link(real, to);
    }
  }

  /** Whether a package is still to be provided, in a place that is the checkout's own. */
  private isOpen(folder: string, name: string): boolean {
    const path = join(folder, "node_modules", name);
    const way = [dirname(path), join(folder, "node_modules")];
    return (
      wayDown(join(folder, "node_modules"), path) !== undefined &&
      !way.some((each) => lstatSync(each, { throwIfNoEntry: false })?.isSymbolicLink()) &&
      !isThere(path) &&
      !this.withheld.has(name)
    );
  }

  private provide(folder: string, name: string, target: string): void {
    if (name === OURSELVES || !this.isOpen(folder, name)) return;
    if (wayDown(this.places.tree, target) === undefined) this.withheld.set(name, "lies outside the repository");
    else link(target, join(folder, "node_modules", name));
  }
}

/**
 * `files` are those of the commit. A build may write into packages, so it gets copies of them.
 * Returns the packages that can't be had, each with the reason.
 */
export function providePackages(places: Places, files: readonly string[], isForBuild: boolean): Map<string, string> {
  const projects = projectsIn(places, files);
  const packages = new Packages(places, projects);
  for (const project of projects) packages.provideNamed(project);
  const folders = new Set([places.tree]);
  for (const file of files) for (let at = dirname(file); !folders.has(at); at = dirname(at)) folders.add(at);
  const own = [...folders].filter((folder) => !isInPackages(wayDown(places.tree, folder) ?? ""));
  packages.provideInstalled(own, isForBuild);
  return packages.withheld;
}
