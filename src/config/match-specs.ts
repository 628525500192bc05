import type { MatchSpec, Matchup } from "../match/spec.js";
import type { Start } from "../match/start.js";
import type { Config, Plan } from "./plan.js";
import type { Settings } from "./settings.js";

export function pluginHashes({ catalog }: Plan): Record<string, string> {
  return Object.fromEntries([...catalog.plugins].map(([path, { hash }]) => [path, hash] as const).sort());
}

export function matchSpecOf(plan: Plan, settings: Settings, names: Matchup): MatchSpec {
  return matchSpecFrom(plan.config, pluginHashes(plan), settings, names);
}

export function matchSpecFrom(
  { game, seed, swapSeats, maxMoves, moveTimeout, start }: Config,
  plugins: MatchSpec["plugins"],
  { rules, agents, randomOpening }: Settings,
  names: Matchup,
): MatchSpec {
  return {
    game,
    rules,
    names,
    agents: [agents[names[0]], agents[names[1]]],
    seed,
    swapSeats,
    randomOpening,
    maxMoves,
    moveTimeout,
    starts: start === undefined ? undefined : ([start].flat() as Start[]),
    plugins,
  };
}
