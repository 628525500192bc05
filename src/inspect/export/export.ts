import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import { InputError } from "../../contract/errors.js";
import { settingsNamed, agentNamed } from "../../engine/named-agent.js";
import { toolsOf } from "../../games/registry.js";
import type { Blueprint } from "../../games/tools/export.js";
import type { Positions } from "../../games/tools/positions.js";
import { markdownText } from "../../output/safe-text.js";
import type { NamedAgent } from "../../studies/search/jobs.js";
import { agentOf } from "../../studies/search/options.js";
import { listOf, quoted } from "../../util/text.js";

/** Some agents of a config, with all that it takes to describe and to play them. */
export interface Exported {
  readonly plan: Plan;
  readonly settings: Settings;
  /** As the game takes them. */
  readonly rules: unknown;
  readonly agents: readonly NamedAgent[];
  readonly blueprint: Blueprint;
  readonly positions: Positions;
}

export async function exportedOf(
  plan: Plan,
  names: readonly string[] | undefined,
  variant?: string,
): Promise<Exported> {
  const { blueprint, positions } = toolsOf(plan.game);
  if (!blueprint || !positions) throw new InputError(`${plan.game.name} has no agent that can be exported`);
  const settings = settingsNamed(plan, variant);
  const agents: NamedAgent[] = [];
  for (const name of new Set(names ?? [agentOf(plan, undefined)])) {
    const spec = await agentNamed(plan, settings, name, "--agent");
    if (!blueprint.portable.types.includes(spec.type))
      throw new InputError(
        `--agent: only the types ${listOf(blueprint.portable.types.map(quoted))} can be exported, and ${quoted(name)} is ${quoted(spec.type)}`,
      );
    agents.push([name, spec]);
  }
  const rules = (await plan.catalog.rulesSchema(plan.game, settings.rules)).parse(settings.rules);
  return { plan, settings, rules, agents, blueprint, positions };
}

/** The description of the first agent, where its type has one. */
export function strategyOf({ blueprint, agents: [[name, spec]], settings }: Exported): string | undefined {
  return spec.type === blueprint.type ? blueprint.describe(name, spec, settings.rules, markdownText) : undefined;
}
