import { isPlayedWhole } from "../contract/game.js";
import { gameKey } from "../match/outside.js";
import { type MatchSpec, type Matchup, type AgentSpec, OUTSIDER } from "../match/spec.js";
import type { Start } from "../match/start.js";
import type { Config, Plan } from "./plan.js";
import type { Settings } from "./settings.js";

export function pluginHashes({ catalog }: Plan): Record<string, string> {
  return Object.fromEntries([...catalog.plugins].map(([path, { hash }]) => [path, hash] as const).sort());
}

export function matchSpecOf(plan: Plan, settings: Settings, names: Matchup, plugins = pluginHashes(plan)): MatchSpec {
  return matchSpecFrom(plan.config, plugins, settings, names, isPlayedWhole(plan.game));
}

export function matchSpecFrom(
  config: Config,
  plugins: MatchSpec["plugins"],
  { rules, agents, randomOpening }: Settings,
  names: Matchup,
  isWhole = false,
): MatchSpec {
  const { game, others, seed, swapSeats, maxMoves, drawAfterMoves, moveTimeout, start } = config;
  const seated = (name: string): AgentSpec => {
    // A search may have left only its two contestants.
    const agent = Object.hasOwn(agents, name) ? agents[name] : config.agents[name];
    return isWhole ? { type: OUTSIDER, options: agent } : agent;
  };
  return {
    game: gameKey(game),
    rules,
    names,
    agents: [seated(names[0]), seated(names[1])],
    others: others === undefined ? undefined : { name: others, agent: seated(others) },
    seed,
    swapSeats,
    randomOpening,
    maxMoves,
    drawAfterMoves,
    moveTimeout,
    starts: start === undefined ? undefined : ([start].flat() as Start[]),
    plugins,
  };
}
