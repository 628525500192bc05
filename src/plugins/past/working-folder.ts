// Two agents share a thread, and a thread can't change its working folder. So while the code of an old module runs,
// Node's own functions are led from the working tree into its checkout.
import { AsyncLocalStorage } from "node:async_hooks";
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { SlowAgent, SlowAgentType } from "../../contract/agent.js";
import { isObject, type JsonObject } from "../../util/json.js";
import { inCheckout, isInPackages, type Places, wayDown } from "./places.js";

const OUR_FOLDER = fileURLToPath(new URL(".", import.meta.url));

/** The functions of `fs` that take a path first, and those that take two. Each may have a twin that ends in Sync. */
const ONE_PATH = (
  "access appendFile chmod createReadStream createWriteStream exists lstat mkdir open openAsBlob opendir readdir " +
  "readFile readlink realpath rm rmdir stat truncate unlink utimes watch writeFile"
).split(" ");
const TWO_PATHS = ["copyFile", "cp", "link", "rename"];

const running = new AsyncLocalStorage<Places | undefined>();

type Call = (...args: unknown[]) => unknown;

/** Changes the arguments of a function, if an old module calls it. */
function redirect(owner: object, name: string, change: (args: unknown[], places: Places) => unknown[]): void {
  const real = (owner as Record<string, Call | undefined>)[name];
  if (!real) return;
  (owner as JsonObject)[name] = new Proxy(real, {
    apply(_, self, args: unknown[]): unknown {
      const places = running.getStore();
      return Reflect.apply(real, self, places ? running.run(undefined, change, args, places) : args);
    },
  });
}

function oldPlace(given: unknown, places: Places): unknown {
  const path = given instanceof URL && given.protocol === "file:" ? fileURLToPath(given) : given;
  if (typeof path !== "string") return given;
  const today = resolve(path);
  // Node reads installed packages and sparring by their real paths.
  const isInstalled = isInPackages(wayDown(places.root, today) ?? "") || wayDown(OUR_FOLDER, today) !== undefined;
  const old = isInstalled ? today : inCheckout(places, today);
  return old === today ? given : old;
}

function oldOptions(options: JsonObject, places: Places): JsonObject {
  return { ...options, cwd: oldPlace(options.cwd ?? process.cwd(), places) };
}

let isRedirected = false;

function redirectAll(): void {
  isRedirected = true;
  for (const name of [...ONE_PATH, ...TWO_PATHS]) {
    const count = TWO_PATHS.includes(name) ? 2 : 1;
    const change = (args: unknown[], places: Places): unknown[] =>
      args.map((arg, i) => (i < count ? oldPlace(arg, places) : arg));
    redirect(fs, name, change);
    redirect(fs, `${name}Sync`, change);
    redirect(fs.promises, name, change);
  }
  redirect(childProcess.ChildProcess.prototype, "spawn", ([options], places) => [
    oldOptions(options as JsonObject, places),
  ]);
  for (const name of ["execSync", "execFileSync", "spawnSync"])
    redirect(childProcess, name, (args, places) => [
      ...args.filter((arg) => arg !== undefined && !isObject(arg)),
      oldOptions(args.find(isObject) ?? {}, places),
    ]);
  const cwd = process.cwd.bind(process);
  process.cwd = () => {
    const places = running.getStore();
    return places ? running.run(undefined, inCheckout, places, cwd()) : cwd();
  };
  syncBuiltinESMExports();
}

/** The same function, which with all that it sets off sees a checkout in place of the working tree. */
export function workingIn<Args extends unknown[], Result>(
  places: Places | undefined,
  work: (...args: Args) => Result,
): (...args: Args) => Result {
  if (!places) return work;
  if (!isRedirected) redirectAll();
  return (...args) => running.run(places, work, ...args);
}

/** An agent type whose code, whenever it is called, has its working folder in a checkout. */
export function keptIn(places: Places, type: SlowAgentType): SlowAgentType {
  const kept = (agent: SlowAgent): SlowAgent =>
    typeof agent?.choose === "function"
      ? {
          choose: workingIn(places, agent.choose.bind(agent)),
          follow: agent.follow && workingIn(places, agent.follow.bind(agent)),
          end: agent.end && workingIn(places, agent.end.bind(agent)),
        }
      : agent;
  const create = workingIn(places, type.create.bind(type));
  // A schema may read a file too.
  const options = type.options?.clone();
  if (options) options._zod.run = workingIn(places, options._zod.run.bind(options._zod));
  return {
    description: type.description,
    options,
    review: type.review && workingIn(places, type.review.bind(type)),
    dispose: type.dispose && workingIn(places, type.dispose.bind(type)),
    create(given, context) {
      const agent = create(given, context);
      return agent instanceof Promise ? agent.then(kept) : kept(agent);
    },
  };
}
