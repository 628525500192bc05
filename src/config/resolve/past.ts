// What an agent with a `ref` takes from its commit.
import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { InputError } from "../../contract/errors.js";
import { checkoutOf } from "../../plugins/past/checkout.js";
import { theCommit } from "../../plugins/past/git.js";
import { type Checkout, assertOld, inCheckout, wayDown } from "../../plugins/past/places.js";
import { isObject, type JsonObject, member } from "../../util/json.js";
import { relativePath, resolvePath } from "../../util/paths.js";
import { mapFiles } from "../named-files.js";
import { Source } from "../read/source.js";

/** The agent that has the `ref`: this one, or the nearest that it is like. */
export function holderOfRef(agent: unknown, all: JsonObject, seen: readonly unknown[] = []): unknown {
  const like = member(agent, "like");
  if (member(agent, "ref") !== undefined) return agent;
  return typeof like === "string" && !seen.includes(like)
    ? holderOfRef(member(all, like), all, [...seen, like])
    : undefined;
}

/** The agents of a config as it stood in a commit, with their paths as today's config would write them. */
export async function agentsAt(commit: string, { folder, name, names }: Source): Promise<JsonObject> {
  const checkout = await checkoutOf(folder, commit);
  // A config that is newer than the commit may extend one that isn't.
  const file = names
    .map((each) => inCheckout(checkout, resolve(each)))
    .findLast((each) => wayDown(checkout.tree, each) !== undefined && existsSync(each));
  if (!file) throw new InputError(`${theCommit(commit)} has no ${name}, from which "like" would take the agent`);
  const old = await Source.read(file);
  for (const each of old.names) assertOld(checkout, resolve(each));
  const { agents } = mapFiles(old.value, (path) => {
    const place = resolvePath(old.folder, path);
    return relativePath(wayDown(checkout.tree, place) === undefined ? folder : inCheckout(checkout, folder), place);
  }) as JsonObject;
  return isObject(agents) ? agents : {};
}

/** A program would read today's file by such a path, and we can't tell whether it is meant as one. */
export function refuseAbsolutePaths(options: unknown, checkout: Checkout): void {
  if (typeof options === "object" && options !== null)
    for (const part of Object.values(options)) refuseAbsolutePaths(part, checkout);
  if (typeof options !== "string" || !isAbsolute(options)) return;
  if (existsSync(options) && inCheckout(checkout, options) !== options)
    throw new InputError(
      `${options} in its "options" is today's file, not that of ${theCommit(checkout.commit)}; give this agent a relative path`,
    );
}
