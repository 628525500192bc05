import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import spawn from "cross-spawn";
import { codeOf, fileTrouble, InputError } from "../../contract/errors.js";
import { relativePath } from "../../util/paths.js";
import { quoted } from "../../util/text.js";
import { oldProgram } from "./command.js";
import { repositoryOf, type Repository, theCommit } from "./git.js";
import { isUnchanged, providePackages } from "./packages.js";
import { type Checkout, wayInto } from "./places.js";
import { writeTree } from "./tree.js";

const LOCKFILES = [
  "package-lock.json",
  "npm-shrinkwrap.json",
  "yarn.lock",
  "pnpm-lock.yaml",
  "bun.lock",
  "bun.lockb",
  "uv.lock",
  "poetry.lock",
  "Pipfile.lock",
  "requirements.txt",
];

/** A command that makes what a commit lacks, and today's folder in whose counterpart it runs. */
export interface Build {
  readonly command: readonly string[];
  readonly folder: string;
}

/** A path that means the file as it is in a checkout. */
export const pinned = (path: string, { id }: Checkout): string =>
  `${/[/\\]/.test(path) ? "" : "./"}${unpinned(path).path}@${id}`;

export function unpinned(name: string): { path: string; id?: string } {
  const [, path = name, id] = /^(.*)@([0-9a-f]{40}(?:[0-9a-f]{24})?(?:\+[0-9a-f]{12})?)$/.exec(name) ?? [];
  return { path, id };
}

let scratch: string | undefined;

/** A new folder that lasts as long as this process. */
function scratchFolder(): string {
  if (scratch === undefined) {
    const all = (scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "sparring-commit-"))));
    process.on("exit", () => {
      try {
        rmSync(all, { recursive: true, force: true, maxRetries: 3 });
      } catch {
        // Windows keeps the folder of a program that is still ending. That changes no result.
      }
    });
  }
  return mkdtempSync(join(scratch, "c"));
}

async function runBuild(checkout: Checkout, { command, folder }: Build): Promise<void> {
  const { command: words, folder: cwd, env } = oldProgram(checkout, folder, command, { isBuild: true });
  const [name, ...args] = words;
  // What it prints goes to stderr, since stdout is for results.
  const child = spawn(name, args, { cwd, env: { ...process.env, ...env }, stdio: ["ignore", 2, 2], windowsHide: true });
  const trouble = await once(child, "exit").then(
    ([status, signal]) => status !== 0 && (signal ? `was killed by ${signal}` : `ended with the exit status ${status}`),
    (error: unknown) =>
      `can't be started: ${codeOf(error) === "ENOENT" ? "there is no such program" : fileTrouble(error)}`,
  );
  if (trouble) throw new InputError(`in ${theCommit(checkout.commit)}, its build by ${quoted(command[0])} ${trouble}`);
}

async function make(repository: Repository, commit: string, id: string, build?: Build): Promise<Checkout> {
  const { root } = repository;
  const folder = scratchFolder();
  const places = { root, tree: join(folder, basename(root) || "tree") };
  const files = writeTree({ ...repository, ...places, commit }, folder);
  const changedLockfiles = [...new Set(files.map((file) => dirname(file)))]
    .flatMap((each) => LOCKFILES.map((name) => join(each, name)))
    .filter((file) => !isUnchanged(places, file))
    .map((file) => relativePath(places.tree, file).slice(2));
  const withheld = Object.fromEntries(providePackages(places, files, build !== undefined));
  const checkout = { ...places, commit, id, changedLockfiles, withheld };
  if (build) await runBuild(checkout, build);
  return checkout;
}

const checkouts = new Map<string, Promise<Checkout>>();

/** The whole of a commit of the repository in which `folder` lies. Each build gets a checkout of its own. */
export function checkoutOf(folder: string, commit: string, build?: Build): Promise<Checkout> {
  const repository = repositoryOf(folder);
  const way = build && wayInto(repository.root, build.folder)?.replaceAll("\\", "/");
  const digest = createHash("sha256").update(JSON.stringify([build?.command, way]));
  const id = build ? `${commit}+${digest.digest("hex").slice(0, 12)}` : commit;
  const key = `${id} ${repository.root}`;
  const checkout = checkouts.get(key) ?? make(repository, commit, id, build);
  checkouts.set(key, checkout);
  // The user may fetch what was lacking, and try again.
  checkout.catch(() => checkouts.delete(key));
  return checkout;
}

/** The checkout to which a path is pinned. */
export function checkoutNamed(folder: string, id: string): Promise<Checkout> {
  if (!id.includes("+")) return checkoutOf(folder, id);
  const checkout = checkouts.get(`${id} ${repositoryOf(folder).root}`);
  if (!checkout) throw new InputError('it was built in a commit, so the agent needs its "ref" and its "build"');
  return checkout;
}
