import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { InputError, codeOf, messageOf } from "../contract/errors.js";
import { member } from "../util/json.js";
import { resolvePath } from "../util/paths.js";
import { quoted } from "../util/text.js";

/** What a module may import, or a config extend. Anything else is taken from a commit only where it is named. */
const SOURCE = /\.([cm]?[jt]sx?|jsonc?|py)$/i;

/** A path that means the file as it stood in a commit. */
export const pinned = (path: string, commit: string): string =>
  unpinned(path).commit ? path : `${/[/\\]/.test(path) ? "" : "./"}${path}@${commit}`;

export function unpinned(name: string): { path: string; commit?: string } {
  const [, path = name, commit] = /^(.*)@([0-9a-f]{40}(?:[0-9a-f]{24})?)$/.exec(name) ?? [];
  return { path, commit };
}

function git(folder: string, args: readonly string[], input?: string, env?: object): string {
  try {
    return execFileSync("git", args, {
      cwd: folder,
      input,
      env: { ...process.env, ...env },
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 2 ** 28,
    }).trimEnd();
  } catch (error) {
    throw new InputError(
      codeOf(error) === "ENOENT"
        ? "it needs git, and there is none on the PATH"
        : `git says: ${String(member(error, "stderr") ?? "").trim() || messageOf(error)}`,
    );
  }
}

/** The full name of the commit that a branch, a tag or a hash stands for. */
export function commitOf(folder: string, ref: string): string {
  const isShallow = git(folder, ["rev-parse", "--is-shallow-repository"]) === "true";
  try {
    return git(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
  } catch {
    const [, remote, branch] = /^(origin|upstream)\/([^~^]+)$/.exec(ref) ?? [];
    const fetch = remote
      ? `git fetch ${isShallow ? "--depth 1 " : ""}${remote} ${branch}:refs/remotes/${ref}`
      : `git fetch ${isShallow ? "--unshallow " : ""}--tags`;
    throw new InputError(
      `git knows no commit ${quoted(ref)} here${isShallow ? ", in a shallow clone" : ""}; fetch it with \`${fetch}\`${isShallow ? ', or give actions/checkout "fetch-depth: 0"' : ""}`,
    );
  }
}

/** That which is checked out, if the folder is in a repository. */
export function currentCommit(folder: string): string | undefined {
  try {
    return git(folder, ["rev-parse", "--verify", "HEAD"]);
  } catch {
    return undefined;
  }
}

/** Some files of a commit, in a folder of their own that lasts as long as this process. The repository is only read. */
class Checkout {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), "sparring-commit-")));
  private readonly left: Set<string>;
  private readonly index = { GIT_INDEX_FILE: join(this.folder, "index") };

  constructor(
    readonly root: string,
    commit: string,
  ) {
    process.on("exit", () => rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 }));
    git(root, ["-c", "core.splitIndex=false", "read-tree", "--no-sparse-checkout", commit], undefined, this.index);
    this.left = new Set(git(root, ["ls-files", "-z"], undefined, this.index).split("\0"));
    this.take((file) => SOURCE.test(file) && !/(^|\/)node_modules\//.test(file));
  }

  take(isWanted: (file: string) => boolean): void {
    const files = [...this.left].filter(isWanted);
    if (files.length > 0)
      git(
        this.root,
        ["checkout-index", `--prefix=${this.folder}/tree/`, "-z", "--stdin"],
        files.join("\0"),
        this.index,
      );
    for (const file of files) this.left.delete(file);
  }

  /** Packages come from the working tree. */
  linkPackages(inside: string): void {
    for (let at = inside; ; at = dirname(at)) {
      const [real, link] = [join(this.root, at, "node_modules"), join(this.folder, "tree", at, "node_modules")];
      if (existsSync(dirname(real))) mkdirSync(dirname(link), { recursive: true });
      if (existsSync(real) && !existsSync(link)) symlinkSync(real, link, "junction");
      if (at === ".") return;
    }
  }
}

const checkouts = new Map<string, Checkout>();

/** Where a file is to be found as it stood in a commit, if it was there. `path` is relative to `folder`. */
export function pathAt(commit: string, folder: string, path: string): string {
  const root = realpathSync(git(folder, ["rev-parse", "--show-toplevel"]));
  const checkout = checkouts.get(`${commit} ${root}`) ?? new Checkout(root, commit);
  checkouts.set(`${commit} ${root}`, checkout);
  const inside = relative(root, resolvePath(realpathSync(folder), relative(folder, resolvePath(folder, path))));
  if (inside.split(sep)[0] === ".." || isAbsolute(inside)) return resolvePath(folder, path);
  checkout.take((file) => file === inside.split(sep).join("/"));
  checkout.linkPackages(dirname(inside));
  return join(checkout.folder, "tree", inside);
}
