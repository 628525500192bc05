import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const WINDOWS_RULES = join(import.meta.dirname, "windows-rules.cjs");

const folders = [];
const running = new Set();

/** An empty folder, with a space in its path, which lasts until the tests of this file are over. */
export function scratchFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "sparring test ")));
  return folders.at(-1);
}

export function cleanUp() {
  for (const child of running) child.kill("SIGKILL");
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

export function start(file, args, { input = "", env = {}, cwd = scratchFolder() } = {}) {
  // With extra certificates to load, Node starts three times slower.
  const child = spawn(file, args, {
    cwd,
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: `--require "${WINDOWS_RULES}"`, ...env },
  });
  const output = { stdout: "", stderr: "" };
  running.add(child);
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  child.stdin.on("error", () => undefined);
  if (input !== null) child.stdin.end(input);
  const done = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  return { child, output, done: done.finally(() => running.delete(child)) };
}
