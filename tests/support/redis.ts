import { createServer } from "node:net";
import { findProgram, until } from "./command.js";
import { start } from "./processes.js";

export const REDIS = findProgram(["redis-server", "valkey-server"], "the tests that need a queue");

export async function freePort() {
  const server = createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** A real server on this machine, which keeps nothing on disk. */
export async function startRedis(port, ...settings) {
  const server = start(REDIS, ["--bind", "127.0.0.1", "--port", String(port), "--save", "", ...settings]);
  await until(() => server.output.stdout.includes("Ready to accept"));
  return server;
}

export async function stop({ child, done }, signal = "SIGKILL") {
  child.kill(signal);
  return done;
}
