import { StartError } from "../contract/errors.js";
import { parsedRules } from "../games/registry.js";
import { opened } from "../match/opened.js";
import { startName } from "../match/start.js";
import { withPlace } from "../plugins/place.js";
import type { Path } from "../util/json.js";
import { variantPrefix } from "../util/text.js";
import { caught } from "./caught.js";
import type { Plan } from "./plan.js";
import { checkLoadout } from "./schema/loadout.js";

/** The plan with any book of starts read. It refuses starts that can't be played in each of its matchups. */
export async function withStarts(plan: Plan): Promise<Plan> {
  const { config, game, source } = plan;
  const { start: written } = config;
  if (written === undefined) return plan;
  const { value: start = [], problems } = await caught(["start"], async () => {
    if (typeof written !== "string") return { value: written, problems: [] };
    const { startsIn } = await import("./resolve/recorded.js");
    return { value: await startsIn(source.folder, written, game), problems: [] };
  });
  source.refuse(problems);
  const starts = [start].flat();
  const at = (i: number, ...keys: string[]): Path => ["start", ...(Array.isArray(start) ? [i] : []), ...keys];
  const names = new Set<string>();
  for (const i of starts.keys()) {
    if (names.has(startName(starts, i))) problems.push({ path: at(i, "name"), message: "two starts have this name" });
    names.add(startName(starts, i));
  }
  for (const [variant, rules, loadouts] of seatingsOf(plan)) {
    for (const [i, each] of starts.entries()) {
      try {
        opened(game, rules, loadouts, each);
      } catch (error) {
        if (!(error instanceof StartError) && each.position === undefined) throw error;
        // A plug-in's `positions` may throw any error.
        const { key, reasons } = error instanceof StartError ? error : new StartError("position", [withPlace(error)]);
        for (const reason of reasons) problems.push({ path: at(i, key), message: variantPrefix(variant) + reason });
      }
    }
    if (problems.length > 0) break;
  }
  source.refuse(problems);
  return { ...plan, config: { ...config, start } };
}

/** Each different set of rules and loadouts, with the first variant that has it. */
function seatingsOf({ config, game, variants, matchups }: Plan): (readonly [string, unknown, unknown[]])[] {
  const seatings = new Map<string, readonly [string, unknown, unknown[]]>();
  for (const { name, settings } of variants) {
    const rules = parsedRules(game, settings.rules);
    const written = (agent: string): unknown => settings.agents[agent].loadout;
    for (const names of matchups.flatMap((each) => (config.swapSeats ? [each, each.toReversed()] : [each]))) {
      const key = JSON.stringify([settings.rules, names.map((agent) => written(agent))]);
      if (!seatings.has(key))
        seatings.set(key, [name, rules, names.map((agent) => checkLoadout(game, written(agent), rules).value)]);
    }
  }
  return [...seatings.values()];
}
