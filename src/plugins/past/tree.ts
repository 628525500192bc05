// Writes out all files of a commit. The repository is only read.
import { chmodSync, copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError, messageOf } from "../../contract/errors.js";
import { relativePath } from "../../util/paths.js";
import { someOf } from "../../util/text.js";
import { git, gitIfAny, type Repository, theCommit } from "./git.js";
import { inCheckout, inWorkingTree, link, type Places } from "./places.js";

/** With these, git runs no hook and writes nothing into the repository. Links and the files of Git LFS are left to us. */
const SETTINGS = [
  "core.fsmonitor=false",
  "core.splitIndex=false",
  "core.sparseCheckout=false",
  "core.longpaths=true",
  "core.symlinks=false",
  "filter.lfs.process=",
  "filter.lfs.smudge=",
  "filter.lfs.clean=",
  "filter.lfs.required=false",
];

const LINK = "120000";
const SUBMODULE = "160000";

/** What git holds in place of a file of Git LFS. */
const POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\noid sha256:([0-9a-f]{64})\r?\n/;
const MOST_POINTER_BYTES = 1024;

interface Entry {
  readonly mode: string;
  readonly object: string;
  /** As git writes it. */
  readonly name: string;
  readonly path: string;
}

/** A repository or a submodule, and the folder for its commit. */
interface Part extends Repository, Places {
  readonly commit: string;
}

/** Runs git on a part, with none of today's files in sight. */
const commandOn = ({ gitFolder, tree }: Part): string[] => ["--git-dir", gitFolder, "--work-tree", tree];

function commonFolderOf(part: Part): string {
  return resolve(part.tree, git(part.tree, [...commandOn(part), "rev-parse", "--git-common-dir"]));
}

function checkOut(part: Part, scratch: string): Entry[] {
  const { tree, commit } = part;
  const own = mkdtempSync(join(scratch, "git-"));
  const settings = [...SETTINGS, `core.hooksPath=${own}`].flatMap((setting) => ["-c", setting]);
  const run = (...args: string[]): string =>
    git(tree, [...settings, ...commandOn(part), ...args], { GIT_INDEX_FILE: join(own, "index") });
  try {
    run("read-tree", commit);
    run("checkout-index", "--all", "--force");
  } catch (error) {
    if (!gitIfAny(tree, [...commandOn(part), "config", "--get-regexp", "^remote\\..*\\.promisor$"])) throw error;
    throw new InputError(
      `this partial clone lacks files of ${theCommit(commit)}; fetch them with \`git fetch --refetch --no-filter\` (${messageOf(error).split("\n")[0]})`,
    );
  }
  return [...run("ls-files", "--stage", "-z").matchAll(/(\d+) (\w+) \d\t([^\0]+)\0/g)].map(
    ([, mode, object, name]) => ({ mode, object, name, path: join(tree, name) }),
  );
}

function fillInLargeFiles(part: Part, files: readonly Entry[], where: string): void {
  const pointers = files.flatMap((file) => {
    const [, id] =
      (statSync(file.path).size < MOST_POINTER_BYTES && POINTER.exec(readFileSync(file.path, "utf8"))) || [];
    return id ? { ...file, id } : [];
  });
  if (pointers.length === 0) return;
  const storage = gitIfAny(part.tree, [...commandOn(part), "config", "lfs.storage"]) ?? "lfs";
  const objects = resolve(commonFolderOf(part), storage, "objects");
  const objectOf = (id: string): string => join(objects, id.slice(0, 2), id.slice(2, 4), id);
  const lacking = pointers.filter(({ id }) => !existsSync(objectOf(id))).map(({ name }) => name);
  if (lacking.length > 0)
    throw new InputError(
      `Git LFS hasn't fetched ${someOf(lacking, 3)} of ${theCommit(part.commit)}; run \`git lfs fetch origin ${part.commit}\`${where}`,
    );
  for (const { id, path } of pointers) {
    // Copying over it would lose the mode that git gave it.
    const { mode } = statSync(path);
    copyFileSync(objectOf(id), path);
    chmodSync(path, mode);
  }
}

/** Git keeps a submodule by its name, even after it has been moved or removed. */
function submoduleOf(part: Part, { name, path, object: commit }: Entry, shown: string): Part {
  const root = join(part.root, name);
  const listed = gitIfAny(part.tree, ["config", "--file", ".gitmodules", "--null", "--list"]) ?? "";
  const [, known = name] =
    [...listed.matchAll(/submodule\.(.+)\.path\n([^\0]*)/g)].find((each) => each[2] === name) ?? [];
  const homes = [join(root, ".git"), ...[part.gitFolder, commonFolderOf(part)].map((at) => join(at, "modules", known))];
  const parts = homes.filter((home) => existsSync(home)).map((gitFolder) => ({ root, tree: path, gitFolder, commit }));
  const found = parts.find((each) => gitIfAny(path, [...commandOn(each), "cat-file", "-e", commit]) !== undefined);
  if (found) return { ...found, gitFolder: git(path, [...commandOn(found), "rev-parse", "--absolute-git-dir"]) };
  const fetch = existsSync(homes[0])
    ? `run \`git fetch origin ${commit}\` in ${shown}`
    : `run \`git submodule update --init --recursive\` in a commit that has it, or give actions/checkout "submodules: recursive"`;
  throw new InputError(`the submodule ${shown} lacks ${theCommit(commit)}; ${fetch}`);
}

/** Returns the paths of all files. `scratch` is a folder for what git needs meanwhile. */
export function writeTree(whole: Part, scratch: string): string[] {
  const shown = (path: string): string => relativePath(whole.tree, path);
  const write = (part: Part): Entry[] => {
    const entries = checkOut(part, scratch);
    const files = entries.filter(({ mode }) => mode !== LINK && mode !== SUBMODULE);
    fillInLargeFiles(part, files, part === whole ? "" : ` in ${shown(part.tree)}`);
    return entries.flatMap((entry) =>
      entry.mode === SUBMODULE ? write(submoduleOf(part, entry, shown(entry.path))) : entry,
    );
  };
  mkdirSync(whole.tree);
  const entries = write(whole);
  for (const { path } of entries.filter(({ mode }) => mode === LINK)) {
    const today = inWorkingTree(whole, path);
    const target = inCheckout(whole, resolve(dirname(today), readFileSync(path, "utf8")));
    rmSync(path);
    link(target, path);
  }
  return entries.map(({ path }) => path);
}
