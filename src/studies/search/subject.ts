import { resolve } from "node:path";
import { matchSpecOf } from "../../config/match-specs.js";
import { rebased } from "../../config/named-files.js";
import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import type { Variant } from "../../config/variants.js";
import { InputError } from "../../contract/errors.js";
import { settingsNamed } from "../../engine/named-agent.js";
import type { AgentSpec } from "../../match/spec.js";
import type { Job } from "../../runner/job.js";
import type { JsonObject } from "../../util/json.js";
import { LIMITS } from "../../util/limits.js";
import { grouped, quoted, suggestion, listOf } from "../../util/text.js";
import type { Place } from "./arena.js";

/** What the searches take. */
export interface SearchOptions {
  /** May be left out where the config has one obvious choice. */
  readonly agent?: string;
  /** The most games that it may play. */
  readonly budget?: number;
  /** The variant to work on, in place of the config's own rules and agents. */
  readonly variant?: string;
}

export type Stage = Pick<Variant, "name" | "settings">;

export function budgetOf({ budget }: SearchOptions, usual: number, least: number): number {
  if (budget === undefined) return Math.max(usual, least);
  if (Number.isInteger(budget) && budget >= least && budget <= LIMITS.games) return budget;
  throw new InputError(
    `--budget: expected ${grouped(least)} to ${grouped(LIMITS.games)} games for this search, found ${budget}`,
  );
}

export function knownAgent({ agents }: Settings, name: string, flag: string): string {
  if (Object.hasOwn(agents, name)) return name;
  throw new InputError(`${flag}: unknown agent ${quoted(name)}; ${suggestion(name, Object.keys(agents))}`);
}

/** The agent that a search is about: the named one, or else the only one that is more than a baseline. */
export function subjectOf({ config, game }: Plan, name: string | undefined): string {
  if (name !== undefined) return knownAgent(config, name, "--agent");
  const names = Object.keys(config.agents);
  const besides = (...types: string[]): string[] => names.filter((each) => !types.includes(config.agents[each].type));
  const usual = names.filter((each) => config.agents[each].type === game.design?.usualAgent);
  const only = [names, besides("random", "script"), besides("random", "script", "greedy"), usual].find(
    ({ length }) => length === 1,
  );
  if (only) return only[0];
  throw new InputError(`which agent is meant? Add --agent with ${listOf(names.map(quoted), "or")}`);
}

/** The rules and agents that a search works on, and a warning if that leaves variants aside. */
export function stageOf(plan: Plan, name: string | undefined): Stage & { warnings: string[] } {
  if (name === undefined && plan.variants.length === 1) return { ...plan.variants[0], warnings: [] };
  const warnings =
    name === undefined
      ? ["this works on the config's own rules and agents, and leaves its variants aside; choose one with --variant"]
      : [];
  return { name: name ?? "default", settings: settingsNamed(plan, name), warnings };
}

/** With fixed seats, the agent sits where `matchups` puts it against that opponent, or else against its first. */
export function placeAgainst({ config, matchups }: Plan, agent: string, opponent = ""): Place {
  const own = matchups.filter((names) => names.includes(agent));
  const met = own.filter((names) => names.includes(opponent));
  return config.swapSeats || (met.length > 0 ? met : own).some(([first]) => first === agent) || own.length === 0
    ? 1
    : 2;
}

export type Named = readonly [name: string, spec: AgentSpec];

/** An agent in its place against another, with the pairs still to be set. */
export function meeting(plan: Plan, { name: variant, settings }: Stage, own: Named, other: Named, place: Place): Job {
  const names = place === 1 ? ([own[0], other[0]] as const) : ([other[0], own[0]] as const);
  return {
    spec: matchSpecOf(plan, { ...settings, agents: Object.fromEntries([own, other]) }, names),
    variant,
    from: 0,
    to: 0,
  };
}

/** A name that none of these has. */
export function freeName(wanted: string, taken: readonly string[]): string {
  return taken.includes(wanted) ? freeName(`${wanted}-2`, taken) : wanted;
}

/** The whole config with these settings and further changes, as a file in the output folder would have it. */
export function configWith(
  plan: Plan,
  out: string | undefined,
  suffix: string,
  settings: Settings,
  more: JsonObject = {},
): JsonObject {
  const { config, resolver, source } = plan;
  const whole = {
    ...config,
    ...settings,
    agents: resolver.asWritten(settings).agents,
    name: `${config.name}-${suffix}`,
    ...more,
  };
  return rebased(whole, source.folder, resolve(out ?? "."));
}

/** For `configWith`, where the settings are already those of a variant. */
export const NO_VARIANTS = { variants: undefined, sweep: undefined };

export const asFile = (config: JsonObject): string => `${JSON.stringify(config, null, 2)}\n`;
