import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import { InputError } from "../../contract/errors.js";
import { settingsNamed, agentNamed } from "../../engine/named-agent.js";
import { isLanes } from "../../games/lanes/game.js";
import type { LanesRules } from "../../games/lanes/rules/schema.js";
import { describeStrategy, PORTABLE_TYPES } from "../../games/lanes/tools/export.js";
import { markdownText } from "../../output/safe-text.js";
import type { NamedAgent } from "../../studies/search/jobs.js";
import { agentOf } from "../../studies/search/options.js";
import { listOf, quoted } from "../../util/text.js";

/** Some agents of a config, with all that it takes to describe and to play them. */
export interface Exported {
  readonly plan: Plan;
  readonly settings: Settings;
  /** As the game takes them. */
  readonly rules: LanesRules;
  readonly agents: readonly NamedAgent[];
}

export async function exportedOf(
  plan: Plan,
  names: readonly string[] | undefined,
  variant?: string,
): Promise<Exported> {
  if (!isLanes(plan.game)) throw new InputError(`${plan.game.name} has no agent that can be exported`);
  const settings = settingsNamed(plan, variant);
  if (settings.rules.armies) throw new InputError('an agent can\'t be exported under "armies"; leave that rule out');
  const agents: NamedAgent[] = [];
  for (const name of new Set(names ?? [agentOf(plan, undefined)])) {
    const spec = await agentNamed(plan, settings, name, "--agent");
    if (!PORTABLE_TYPES.includes(spec.type))
      throw new InputError(
        `--agent: only the types ${listOf(PORTABLE_TYPES.map(quoted))} can be exported, and ${quoted(name)} is ${quoted(spec.type)}`,
      );
    agents.push([name, spec]);
  }
  const rules = (await plan.catalog.rulesSchema(plan.game, settings.rules)).parse(settings.rules) as LanesRules;
  return { plan, settings, rules, agents };
}

/** The description of the first agent, where its type has one. */
export function strategyOf({ agents: [[name, spec]], settings }: Exported): string | undefined {
  return spec.type === "documented"
    ? describeStrategy(name, spec, settings.rules as LanesRules, markdownText)
    : undefined;
}
