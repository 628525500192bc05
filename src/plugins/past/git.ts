import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { InputError, codeOf, messageOf } from "../../contract/errors.js";
import { member } from "../../util/json.js";
import { quoted } from "../../util/text.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** In a git hook these point to the user's repository and index, often by paths that hold only in the hook's folder. */
export const NO_REPOSITORY: Environment = Object.fromEntries(
  [
    "GIT_DIR",
    "GIT_COMMON_DIR",
    "GIT_WORK_TREE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_PREFIX",
  ].map((name) => [name, undefined]),
);

export function git(folder: string, args: readonly string[], env: Environment = {}): string {
  try {
    return execFileSync("git", args, {
      cwd: folder,
      // A partial clone would fetch what it lacks, into the user's repository.
      env: { ...process.env, ...NO_REPOSITORY, GIT_NO_LAZY_FETCH: "1", ...env },
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 2 ** 28,
      windowsHide: true,
    }).trimEnd();
  } catch (error) {
    throw new InputError(
      codeOf(error) === "ENOENT"
        ? "it needs git, and there is none on the PATH"
        : `git says: ${String(member(error, "stderr") ?? "").trim() || messageOf(error)}`,
    );
  }
}

/** For a question to which git says no by failing. */
export function gitIfAny(folder: string, args: readonly string[]): string | undefined {
  try {
    return git(folder, args);
  } catch {
    return undefined;
  }
}

export interface Repository {
  /** The top of its working tree. */
  readonly root: string;
  readonly gitFolder: string;
}

export function repositoryOf(folder: string): Repository {
  const [root, gitFolder] = git(folder, ["rev-parse", "--show-toplevel", "--absolute-git-dir"]).split("\n");
  return { root: realpathSync.native(root), gitFolder };
}

/** The full name of the commit that a branch, a tag or a hash stands for. */
export function commitOf(folder: string, ref: string): string {
  const isShallow = git(folder, ["rev-parse", "--is-shallow-repository"]) === "true";
  const commit = gitIfAny(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
  if (commit) return commit;
  const [, remote, branch] = /^(origin|upstream)\/([^~^]+)$/.exec(ref) ?? [];
  const fetch = remote
    ? `git fetch ${isShallow ? "--depth 1 " : ""}${remote} ${branch}:refs/remotes/${ref}`
    : `git fetch ${isShallow ? "--unshallow " : ""}--tags`;
  throw new InputError(
    `git knows no commit ${quoted(ref)} here${isShallow ? ", in a shallow clone" : ""}; fetch it with \`${fetch}\`${isShallow ? ', or give actions/checkout "fetch-depth: 0"' : ""}`,
  );
}

/** That which is checked out, if the folder is in a repository. */
export const currentCommit = (folder: string): string | undefined =>
  gitIfAny(folder, ["rev-parse", "--verify", "HEAD"]);

export const theCommit = (commit: string): string => `the commit ${commit.slice(0, 10)}`;
