import { gameKey } from "../match/outside.js";
import { type MatchSpec, type Matchup, type AgentSpec, OUTSIDER } from "../match/spec.js";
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
  { game, seed, swapSeats, maxMoves, drawAfterMoves, moveTimeout, start }: Config,
  plugins: MatchSpec["plugins"],
  { rules, agents, randomOpening }: Settings,
  names: Matchup,
): MatchSpec {
  const seated = (name: string): AgentSpec =>
    typeof game === "string" ? agents[name] : { type: OUTSIDER, options: agents[name] };
  return {
    game: gameKey(game),
    rules,
    names,
    agents: [seated(names[0]), seated(names[1])],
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
