import { resolve } from "node:path";
import type { Plan } from "../config/plan.js";
import type { Settings } from "../config/settings.js";
import { InputError } from "../contract/errors.js";
import { agentKindsOf } from "../games/registry.js";
import type { AgentSpec } from "../match/spec.js";
import { isModule, relativePath } from "../util/paths.js";
import { quoted, suggestion } from "../util/text.js";

/** The agent that a flag names: one of the config's, or else a type or a module with its default options. */
export async function agentNamed(plan: Plan, settings: Settings, name: string, flag: string): Promise<AgentSpec> {
  if (Object.hasOwn(settings.agents, name)) return settings.agents[name];
  const known = [...new Set([...Object.keys(settings.agents), ...agentKindsOf(plan.game).keys()])];
  if (!known.includes(name) && !isModule(name))
    throw new InputError(`${flag}: unknown agent ${quoted(name)}; ${suggestion(name, known)}`);
  const type = isModule(name) ? relativePath(plan.source.folder, resolve(name)) : name;
  const { value, problems } = await plan.resolver.resolve({ ...settings, agents: { named: { type } } }, settings);
  if (!value) throw new InputError(problems.map(({ message }) => `${flag} ${name}: ${message}`).join("\n"));
  return value.agents.named;
}

/** The variant that a flag names; without one, the config's own rules and agents. */
export function settingsNamed({ config, variants }: Plan, name?: string): Settings {
  if (name === undefined) return { rules: config.rules, agents: config.agents, randomOpening: config.randomOpening };
  const names = variants.map((variant) => variant.name);
  if (names.includes(name)) return variants[names.indexOf(name)].settings;
  throw new InputError(`--variant: unknown variant ${quoted(name)}; ${suggestion(name, names)}`);
}
