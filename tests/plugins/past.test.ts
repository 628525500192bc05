import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { COMMAND, findProgram, Project, SPAWNED } from "../support/command.js";
import { start } from "../support/processes.js";
import { THOROUGH } from "../support/tags.js";

const GIT = findProgram(["git"], "the tests of agents from a commit");
const LFS = findProgram(["git-lfs"], "the tests of Git LFS");
const PYTHON = findProgram(["python3"], "the test of an old bot's Python packages");

const SETTINGS = [
  "user.name=a",
  "user.email=a@example.org",
  "protocol.file.allow=always",
  "maintenance.auto=false",
].flatMap((each) => ["-c", each]);

/** An agent that says which version it is. `version` is an expression. */
const agent = (version, imports = "") => `import { readFileSync } from "node:fs"; ${imports}
export default { create: () => ({ async choose(view) { console.error("version " + (${version})); return view.legalMoves()[0]; } }) };`;

const bot = (version) => `#!/usr/bin/env node
const { readFileSync } = require("node:fs");
console.error("version " + (${version}));
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { legal } = JSON.parse(line);
  if (legal) console.log(JSON.stringify({ move: legal[0] }));
});`;

const config = (ai, old = {}, more = {}) => ({
  game: "lanes",
  agents: { ai, old: { like: "ai", ref: "main", ...old }, random: { type: "random" }, ...more },
  matchups: [["old", "random"]],
  games: 2,
});

const MODULE = { type: "./ai.mjs" };
const program = (...command) => ({ type: "process", command });
const value = (version) => `export default "${version}";`;
const manifest = (name, more = {}) => ({ name, version: "1.0.0", type: "module", main: "index.js", ...more });
const READS = 'readFileSync("v.txt", "utf8")';

class Repository extends Project {
  constructor(files = {}) {
    super({ ".gitignore": "node_modules\nbuild\n", ...files });
    this.git("init", "--quiet", "--initial-branch", "main");
  }

  git = (...args) =>
    execFileSync(GIT, [...SETTINGS, ...args], { cwd: this.folder, encoding: "utf8", stdio: "pipe" }).trim();
  npm = (...args) => execFileSync("npm", [...args, "--offline", "--no-audit", "--silent"], { cwd: this.folder });

  /** Commits all, and then makes today's changes. */
  commit(today = {}) {
    this.git("add", "--all");
    this.git("commit", "--quiet", "--message", "A change");
    for (const [name, content] of Object.entries(today)) this.write(name, content);
    return this;
  }

  link(target, name) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    rmSync(this.path(name), { force: true });
    symlinkSync(target, this.path(name));
  }

  /** Of every file, those of git too. */
  digests(folder = this.folder) {
    return readdirSync(folder).flatMap((name) => {
      const path = join(folder, name);
      const stats = lstatSync(join(folder, name));
      if (stats.isDirectory()) return [path, ...this.digests(path)];
      const content = stats.isSymbolicLink() ? readlinkSync(path) : readFileSync(path);
      return `${path} ${stats.mode} ${createHash("sha256").update(content).digest("hex")}`;
    });
  }

  /** The versions that played. No run may change the repository. */
  async versions(file = "c.json", options = SPAWNED) {
    const before = this.digests();
    const { stderr } = await this.ok(["run", file, "--workers", "1", "--out", new Project().path("o")], options);
    expect(this.digests()).toEqual(before);
    return versionsIn(stderr);
  }

  refusal = () => this.refuses("run c.json", SPAWNED);
}

const versionsIn = (text) => [...new Set(text.match(/(?<=^version )\w+/gm))];

const USES_BRAIN = { "c.json": config(MODULE), "ai.mjs": agent("v", 'import v from "brain";') };
const BRAIN = { "packages/brain/package.json": manifest("brain"), "packages/brain/index.js": value("old") };
const NEW_BRAIN = { "packages/brain/index.js": value("new") };
const WORKSPACES = { "package.json": { workspaces: ["packages/*"] }, ...BRAIN };

describe.skipIf(!GIT)("the old agent's packages", THOROUGH, () => {
  test("the gate fails an AI that got worse in a workspace", async () => {
    const repository = new Repository({
      ...WORKSPACES,
      "packages/brain/index.js": "export default (view, rng) => rng.pick(view.legalMoves());",
      "ai.mjs": 'import choose from "brain"; export default { create: () => ({ choose }) };',
      "c.json": {
        ...config(MODULE),
        randomOpening: 1,
        gate: { maxGames: 2000, checks: [{ type: "range", agent: "ai", opponent: "old", column: "score", min: 0.45 }] },
      },
    });
    repository.npm("install");
    repository.commit({ "packages/brain/index.js": "export default (view) => view.legalMoves().at(-1);" });
    await repository.exits(1, "gate c.json", SPAWNED);
  });

  test.each([
    ["a workspace", WORKSPACES, []],
    ["a file: package", { "package.json": { dependencies: { brain: "file:packages/brain" } } }, []],
    [
      "a copied file: package",
      { "package.json": { dependencies: { brain: "file:packages/brain" } } },
      ["--install-links"],
    ],
  ])("%s is the commit's", async (_, files, flags) => {
    const repository = new Repository({ ...USES_BRAIN, ...BRAIN, ...files }).commit(NEW_BRAIN);
    repository.npm("install", ...flags);
    expect(await repository.versions()).toEqual(["old"]);
  });

  test("so is a workspace that is gone today", async () => {
    const repository = new Repository({ ...USES_BRAIN, ...WORKSPACES }).commit({
      "c.json": config({ type: "greedy" }),
    });
    rmSync(repository.path("packages"), { recursive: true });
    expect(await repository.versions()).toEqual(["old"]);
  });

  test("so is a workspace that is itself the type", async () => {
    const files = { ...WORKSPACES, "c.json": config({ type: "brain" }), "packages/brain/index.js": agent('"old"') };
    const repository = new Repository(files).commit({ "packages/brain/index.js": agent('"new"') });
    repository.npm("install");
    expect(await repository.versions()).toEqual(["old"]);
  });

  test("so is a workspace that an installed package imports", async () => {
    const repository = new Repository({ ...USES_BRAIN, ...WORKSPACES, "ai.mjs": agent("v", 'import v from "peer";') });
    repository.npm("install");
    repository.commit({
      ...NEW_BRAIN,
      "node_modules/peer/package.json": manifest("peer", { peerDependencies: { brain: "*" } }),
      "node_modules/peer/index.js": 'export { default } from "brain";',
    });
    expect(await repository.versions()).toEqual(["old"]);
  });

  test("so is a workspace's program on the PATH", async () => {
    const repository = new Repository({
      ...WORKSPACES,
      "packages/brain/package.json": { name: "brain", bin: { brain: "index.js" } },
      "packages/brain/index.js": bot('"old"'),
      "c.json": config(program("brain")),
    });
    repository.npm("install");
    repository.commit({ "packages/brain/index.js": bot('"new"') });
    const env = { PATH: repository.path("node_modules/.bin") + delimiter + process.env.PATH };
    expect(await repository.versions("c.json", { env })).toEqual(["old"]);
  });

  const INSTALLED = {
    "node_modules/brain/package.json": manifest("brain"),
    "node_modules/brain/index.js": value("today"),
  };

  test("one from a registry is today's", async () => {
    expect(await new Repository({ ...USES_BRAIN, ...INSTALLED }).commit().versions()).toEqual(["today"]);
  });

  test.each([
    ["{ }\n", 1],
    ["{}\r\n", 0],
  ])("a lockfile that became %j gets %i findings", async (today, count) => {
    const repository = new Repository({ ...USES_BRAIN, ...INSTALLED, "package-lock.json": "{}\n" });
    const { answers } = await repository.commit({ "package-lock.json": today }).answer("run c.json", 0, SPAWNED);
    expect(answers.filter(({ headline }) => headline.startsWith("package-lock.json has changed"))).toHaveLength(count);
  });

  test("one that is linked from outside the repository is refused", async () => {
    const repository = new Repository(USES_BRAIN).commit();
    repository.link(new Project(BRAIN).path("packages/brain"), "node_modules/brain");
    expect(await repository.refusal()).toContain("the package brain lies outside the repository");
  });

  test.skipIf(!PYTHON)("a Python package that was installed from the working tree is the commit's", async () => {
    const repository = new Repository({
      "c.json": config(program("./build/venv/bin/python", "bot.py")),
      "src/brain.py": 'v = "old"',
      "bot.py": `import json, sys, brain
print("version", brain.v, file=sys.stderr)
for line in sys.stdin:
    for move in json.loads(line).get("legal", [])[:1]: print(json.dumps({"move": move}), flush=True)`,
    }).commit({ "src/brain.py": 'v = "new"' });
    execFileSync(PYTHON, ["-m", "venv", "--without-pip", repository.path("build/venv")]);
    const [version] = readdirSync(repository.path("build/venv/lib"));
    repository.write(`build/venv/lib/${version}/site-packages/brain.pth`, repository.path("src"));
    expect(await repository.versions()).toEqual(["old"]);
  });
});

describe.skipIf(!GIT)("the old agent's files", THOROUGH, () => {
  test.each([
    ["as it loads", "v", `const v = ${READS};`],
    [
      "after a wait",
      'await sleep(1).then(() => readFile("v.txt"))',
      'import { readFile } from "node:fs/promises"; import { setTimeout as sleep } from "node:timers/promises";',
    ],
    ["by the working folder's name", 'readFileSync(resolve("v.txt"))', 'import { resolve } from "node:path";'],
    ["beside itself", 'readFileSync(new URL("v.txt", import.meta.url))', ""],
    ["through a program", 'execSync("cat v.txt")', 'import { execSync } from "node:child_process";'],
    [
      "through a program that it awaits",
      '(await promisify(execFile)("cat", ["v.txt"])).stdout',
      'import { execFile } from "node:child_process"; import { promisify } from "node:util";',
    ],
  ])("a module reads the commit's data %s", async (_, version, imports) => {
    const repository = new Repository({ "c.json": config(MODULE), "ai.mjs": agent(version, imports), "v.txt": "old" });
    expect(await repository.commit({ "v.txt": "new" }).versions()).toEqual(["old"]);
  });

  test("today's module reads today's data in the same game", async () => {
    const files = {
      "c.json": { ...config(MODULE), matchups: [["old", "ai"]] },
      "ai.mjs": agent(READS),
      "v.txt": "old",
    };
    expect((await new Repository(files).commit({ "v.txt": "new" }).versions()).sort()).toEqual(["new", "old"]);
  });

  test.each([
    ["a module", (path) => ({ type: path("ai.mjs") })],
    ["a script", (path) => program("node", path("bot.cjs"))],
    ["a flag's value", (path) => program("node", `--require=${path("bot.cjs")}`, "--eval", "0")],
    ["a part of a shell's line", (path) => program("sh", "-c", `node "${path("bot.cjs")}"`)],
  ])("%s by an absolute path is the commit's", async (_, ai) => {
    const repository = new Repository({ "ai.mjs": agent('"old"'), "bot.cjs": bot('"old"') });
    repository.write("c.json", config(ai(repository.path)));
    repository.commit({ "ai.mjs": agent('"new"'), "bot.cjs": bot('"new"') });
    expect(await repository.versions()).toEqual(["old"]);
  });

  test("so is one in a folder that is also an environment of Python", async () => {
    const repository = new Repository({ "c.json": config(program("node", "ai/bot.cjs")), "ai/bot.cjs": bot('"old"') });
    expect(await repository.commit({ "ai/bot.cjs": bot('"new"'), "ai/pyvenv.cfg": "" }).versions()).toEqual(["old"]);
  });

  test("a program that is linked onto the PATH is the commit's", async () => {
    const repository = new Repository({ "c.json": config(program("brain")), "bot.cjs": bot('"old"') });
    const tools = new Project();
    chmodSync(repository.path("bot.cjs"), 0o755);
    symlinkSync(repository.commit({ "bot.cjs": bot('"new"') }).path("bot.cjs"), tools.path("brain"));
    expect(await repository.versions("c.json", { env: { PATH: tools.folder + delimiter + process.env.PATH } })).toEqual(
      ["old"],
    );
  });

  test("an agent that is like an old one is old", async () => {
    const twin = { ...config(MODULE, {}, { twin: { like: "old" } }), matchups: [["twin", "random"]] };
    const repository = new Repository({ "c.json": twin, "ai.mjs": agent('"old"') });
    expect(await repository.commit({ "ai.mjs": agent('"new"') }).versions()).toEqual(["old"]);
  });

  test.each([
    [
      "a script outside the repository",
      () => program("node", new Project({ "b.cjs": bot(1) }).path("b.cjs")),
      "lies outside the repository",
    ],
    [
      "a module outside it",
      () => ({ type: new Project({ "a.mjs": agent(1) }).path("a.mjs") }),
      "lies outside the repository",
    ],
    [
      "an ignored program",
      () => program("./build/bot"),
      'has no ./build/bot; if it has to be made, give this agent a "build"',
    ],
    ["an ignored argument", () => program("node", "bot.cjs", "--weights=build/bot"), "has no build/bot"],
    [
      "an absolute path in a bot's options",
      (path) => ({ ...program("node", "bot.cjs"), options: [path("bot.cjs")] }),
      "is today's file",
    ],
    ["an import by an absolute path", () => MODULE, "by an absolute path"],
  ])("%s is refused", async (_, ai, message) => {
    const repository = new Repository({ "build/bot": bot(1), "bot.cjs": bot(1), "v.mjs": value("old") });
    chmodSync(repository.path("build/bot"), 0o755);
    repository.write("ai.mjs", agent("v", `import v from ${JSON.stringify(repository.path("v.mjs"))};`));
    repository.write("c.json", config(ai(repository.path)));
    expect(await repository.commit().refusal()).toContain(message);
  });

  test("an old bot that can't run stops the run, and hands out no wins", async () => {
    const ai = { ...program("node", "bot.cjs"), onFault: "forfeit" };
    const repository = new Repository({
      "c.json": config(ai),
      "bot.cjs": bot('readFileSync("build/v")'),
      "build/v": "new",
    });
    expect((await repository.commit().start("run c.json").done).status).toBe(4);
  });

  test.each([
    ["relative", (_, name) => name],
    ["absolute", (path, name) => path(name)],
  ])("a symbolic link that is %s leads where it led", async (_, target) => {
    const repository = new Repository({
      "c.json": config(MODULE),
      "ai.mjs": agent("v", 'import v from "./brain/v.mjs";'),
      "one/v.mjs": value("old"),
      "two/v.mjs": value("other"),
    });
    repository.link(target(repository.path, "one"), "brain");
    repository.commit({ "one/v.mjs": value("new") }).link("two", "brain");
    expect(await repository.versions()).toEqual(["old"]);
  });
});

describe.skipIf(!GIT)("a build", () => {
  const MAKE =
    "mkdir -p build node_modules/tool; cp bot.cjs build/bot; chmod +x build/bot; echo made | tee node_modules/tool/index.js";
  const built = (ai, old) =>
    new Repository({
      "c.json": config(ai, old),
      "bot.cjs": bot('"old"'),
      "make.sh": MAKE,
      "node_modules/tool/index.js": "",
    }).commit({ "bot.cjs": bot('"new"'), "build/bot": bot('"new"') });
  const BOT = { ...program("./build/bot"), files: ["build/bot"] };
  const build = ["sh", "make.sh"];

  test.each([
    ["on the old agent", BOT, { build }],
    ["on the agent that it is like", { ...BOT, build }, {}],
  ])("%s makes the old program, and leaves today's packages alone", async (_, ai, old) => {
    expect(await built(ai, old).versions()).toEqual(["old"]);
  });

  test("what it prints stays out of the results", async () => {
    expect(await built(BOT, { build }).answer("run c.json", 0, SPAWNED)).toHaveProperty("answers");
  });

  const BUILT_MODULE = {
    "c.json": config({ type: "./build/ai.mjs" }, { build: ["sh", "-c", "mkdir build; cp ai.mjs build"] }),
    "ai.mjs": agent('"old"'),
    "build/ai.mjs": agent('"new"'),
  };

  test("it makes an old module", async () => {
    expect(await new Repository(BUILT_MODULE).commit().versions()).toEqual(["old"]);
  });

  test("the config that `check` prints still means the built module", async () => {
    const repository = new Repository(BUILT_MODULE).commit();
    repository.write("whole.json", (await repository.ok("check c.json", SPAWNED)).stdout);
    expect(await repository.versions("whole.json")).toEqual(["old"]);
  });

  test.each([
    [["sh", "-c", "exit 3"], /agents\.old\.build: .*ended with the exit status 3/],
    [["no-such-program"], /agents\.old\.build: .*there is no such program/],
    [["true"], /its build doesn't make it/],
    ["make", /expected a command as a list/],
  ])("%j is refused", async (build, message) => {
    expect(await built(BOT, { build }).refusal()).toMatch(message);
  });
});

describe.skipIf(!GIT)("what git keeps elsewhere", () => {
  function withSubmodule() {
    const brain = new Repository({ "v.mjs": value("old") }).commit();
    const repository = new Repository({
      "c.json": config(MODULE),
      "ai.mjs": agent("v", 'import v from "./brain/v.mjs";'),
    });
    repository.git("submodule", "add", brain.folder, "brain");
    repository.commit({ "brain/v.mjs": value("new") }).git("-C", "brain", "commit", "--all", "--message", "New");
    return repository;
  }

  function cloneOf(repository, ...flags) {
    const clone = new Repository();
    for (const name of [".git", ".gitignore"]) rmSync(clone.path(name), { recursive: true });
    clone.git("clone", ...flags, `file://${repository.folder}`, ".");
    return clone;
  }

  test("a submodule is as the commit had it", async () => {
    expect(await withSubmodule().versions()).toEqual(["old"]);
  });

  test("even if it has been removed", async () => {
    const repository = withSubmodule();
    repository.git("rm", "--force", "brain");
    repository.write("c.json", config({ type: "greedy" }));
    expect(await repository.versions()).toEqual(["old"]);
  });

  test("one that isn't there is refused with what to fetch", async () => {
    const clone = cloneOf(withSubmodule());
    clone.write("c.json", config({ type: "greedy" }));
    expect(await clone.refusal()).toContain("git submodule update --init");
  });

  test("so is a partial clone, and the advice works", async () => {
    const repository = new Repository({ "c.json": config(MODULE, { ref: "main~1" }), "ai.mjs": agent('"old"') });
    repository
      .commit({ "ai.mjs": agent('"new"') })
      .commit()
      .git("config", "uploadpack.allowFilter", "true");
    const clone = cloneOf(repository, "--filter=blob:none");
    clone.git(.../`git (.+?)`/.exec(await clone.refusal())[1].split(" "));
    expect(await clone.versions()).toEqual(["old"]);
  });

  function withLargeFile() {
    const repository = new Repository({
      "c.json": config(program("node", "bot.cjs")),
      "bot.cjs": bot(READS),
      "v.txt": "old",
    });
    repository.git("lfs", "install", "--local");
    repository.git("lfs", "track", "v.txt");
    return repository.commit({ "v.txt": "new" });
  }

  test.skipIf(!LFS)("a file of Git LFS has its content", async () => {
    expect(await withLargeFile().versions()).toEqual(["old"]);
  });

  test.skipIf(!LFS)("one that wasn't fetched is refused, and the advice works", async () => {
    const clone = cloneOf(withLargeFile(), "--config", "lfs.fetchexclude=*");
    clone.git("config", "--unset", "lfs.fetchexclude");
    clone.git(.../`git (lfs fetch .+?)`/.exec(await clone.refusal())[1].split(" "));
    expect(await clone.versions()).toEqual(["old"]);
  });

  test("a hook of a linked working tree can run it, and commits just what was staged", async () => {
    const ai = { ...program("node", "bot.cjs"), build: ["sh", "-c", "echo >junk; git add junk || true"] };
    const repository = new Repository({
      "ai/c.json": config(ai),
      "ai/bot.cjs": bot(READS),
      "ai/v.txt": "old",
    }).commit();
    const tree = new Project();
    const out = new Project();
    repository.git("worktree", "add", "-b", "work", tree.folder);
    repository.write(
      ".git/hooks/pre-commit",
      `#!/bin/sh\n"${process.execPath}" "${COMMAND}" run ai/c.json --out "${out.path("o")}"`,
    );
    chmodSync(repository.path(".git/hooks/pre-commit"), 0o755);
    tree.write("ai/v.txt", "new");
    const { stderr } = await start(GIT, [...SETTINGS, "commit", "--all", "--message", "New"], { cwd: tree.folder })
      .done;
    expect(versionsIn(stderr)).toEqual(["old"]);
    expect(repository.git("diff", "--name-only", "main", "work")).toBe("ai/v.txt");
  });

  test("relative paths in git's variables mislead nothing", async () => {
    const repository = new Repository({ "ai/c.json": config(MODULE), "ai/ai.mjs": agent('"old"') });
    repository.commit({ "ai/ai.mjs": agent('"new"') });
    expect(await repository.versions("ai/c.json", { env: { GIT_DIR: ".git", GIT_INDEX_FILE: ".git/index" } })).toEqual([
      "old",
    ]);
  });
});

test.skipIf(!GIT)("an old module's identity follows its commit, and nothing else", async () => {
  const repository = new Repository({ "c.json": config(MODULE), "ai.mjs": agent(READS), "v.txt": "old" }).commit();
  const identity = async () => {
    await repository.ok("run c.json --out build/o --restart", SPAWNED);
    const { plugins } = repository.json("build/o/result.json");
    return Object.entries(plugins).find(([name]) => name.includes("@"))[1];
  };
  const first = await identity();
  repository.write("v.txt", "new");
  expect(await identity()).toBe(first);
  repository.commit();
  expect(await identity()).not.toBe(first);
});

test.skipIf(!GIT)("today's module is another once its workspace has changed", async () => {
  const repository = new Repository({
    ...USES_BRAIN,
    ...WORKSPACES,
    "c.json": { game: "lanes", agents: { ai: MODULE }, games: 2 },
  });
  repository.npm("install");
  const identity = async () => {
    await repository.ok("run c.json --out build/o --restart", SPAWNED);
    return repository.json("build/o/result.json").plugins["./ai.mjs"];
  };
  const first = await identity();
  repository.write("packages/brain/index.js", value("new"));
  expect(await identity()).not.toBe(first);
});
