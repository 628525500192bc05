import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import type { Variant } from "../../config/variants.js";
import { InputError } from "../../contract/errors.js";
import type { Budgeted } from "../../engine/answers.js";
import { settingsNamed } from "../../engine/named-agent.js";
import { LIMITS } from "../../util/limits.js";
import { grouped, listOf, quoted, suggestion } from "../../util/text.js";

/** What the searches take. */
export interface SearchOptions {
  /** May be left out where the config has one obvious choice. */
  readonly agent?: string;
  /** The most games that it may play. */
  readonly budget?: number;
  /** The variant to work on, in place of the config's own rules and agents. */
  readonly variant?: string;
}

/** What the findings of a search need to know of how it was run. */
export interface SearchRun extends Budgeted {
  /** The output folder. Without one, advice names no file. */
  readonly out: string | undefined;
}

/** A sentence that names a file. */
export const ifWritten = ({ out }: SearchRun, sentence: string): string | null => (out === undefined ? null : sentence);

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
export function agentOf({ config, game }: Plan, name: string | undefined): string {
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
export function variantOf(plan: Plan, name: string | undefined): Variant & { warnings: string[] } {
  if (name === undefined && plan.variants.length === 1) return { ...plan.variants[0], warnings: [] };
  const settings = settingsNamed(plan, name);
  if (name !== undefined) return { name, family: name, swept: {}, settings, warnings: [] };
  const warning =
    "this works on the config's own rules and agents, and leaves its variants aside; choose one with --variant";
  return { name: "default", family: "default", swept: {}, settings, warnings: [warning] };
}
