import { spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { afterAll, expect } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const COMMAND = join(ROOT, "dist/cli.js");
export const plugin = (name) => join(ROOT, "tests/fixtures/plugins", name);

const base = mkdtempSync(join(tmpdir(), "sparring test "));
const running = new Set();
afterAll(() => {
  for (const child of running) child.kill("SIGKILL");
  rmSync(base, { recursive: true, force: true, maxRetries: 3 });
});

export function start(file, args, { input = "", env = {}, cwd = base } = {}) {
  const child = spawn(file, args, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  running.add(child);
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  child.stdin.on("error", () => undefined);
  if (input !== null) child.stdin.end(input);
  const done = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  return { child, output, done: done.finally(() => running.delete(child)) };
}

/** An empty folder, with a space in its path, in which the built command is run as a user would. */
export class Project {
  folder = mkdtempSync(join(base, "p"));

  /** Objects are written as JSON. */
  constructor(files = {}) {
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  path = (...parts) => join(this.folder, ...parts);
  has = (name) => existsSync(this.path(name));
  read = (name) => readFileSync(this.path(name), "utf8");
  json = (name) => JSON.parse(this.read(name));
  csv = (name, options = {}) => parse(this.read(name), { columns: true, cast: true, bom: true, ...options });

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(this.path(name), isRaw ? content : JSON.stringify(content, null, 1));
  }

  /** The files of an output folder that must be the same however it was played. */
  results(folder, kinds = /\.csv$|\.jsonl$|^tuned\.json$/) {
    const names = readdirSync(this.path(folder)).filter((name) => kinds.test(name));
    expect(names.length).toBeGreaterThan(0);
    return Object.fromEntries(names.map((name) => [name, this.read(join(folder, name))]));
  }

  /** Takes the arguments as a list, or as one text to split at spaces. */
  start(args, options = {}) {
    return start(process.execPath, [COMMAND, ...(Array.isArray(args) ? args : args.split(" "))], {
      cwd: this.folder,
      ...options,
    });
  }

  /** Expects that exit status, and never a stack trace. */
  async exits(status, args, options) {
    const result = await this.start(args, options).done;
    expect(result.status, result.stderr).toBe(status);
    expect(result.stderr).not.toMatch(/^\s+at .*:\d+/m);
    return result;
  }

  ok = (args, options) => this.exits(0, args, options);
  refuses = async (args) => (await this.exits(2, args)).stderr;
  answer = async (args, status = 0) => JSON.parse((await this.exits(status, `${args} --json`)).stdout);
}

export async function until(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    if (tries > 6000) throw new Error(`never true: ${condition}`);
    await sleep(10);
  }
}

export const LANES = {
  game: "lanes",
  agents: { documented: { type: "documented" }, greedy: { type: "greedy" } },
  games: 200,
};

/** The path of a program, or nothing, having said what is skipped for the lack of it. */
export function findProgram(names, skipped) {
  const found = names
    .flatMap((name) => (process.env.PATH ?? "").split(":").map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found && process.env.SPARRING_TEST_ALL) throw new Error(`${names[0]} is missing`);
  if (!found) process.stderr.write(`Skipped ${skipped}: there is no ${names[0]} on the PATH.\n`);
  return found;
}
