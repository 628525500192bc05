import { matchupsOf } from "../config/matchups.js";
import type { Config } from "../config/plan.js";
import { gameKey } from "../match/outside.js";
import { type AgentSpec, typesIn } from "../match/spec.js";
import { isModule } from "../util/paths.js";
import { listOf } from "../util/text.js";
import { playVersion } from "../util/version.js";
import { type StoredPlan, variantsOf } from "./stored-plan.js";

/** For each `playVersion` after the first: whether it corrected the play of this type of agent. */
const CORRECTED: Readonly<Record<number, (type: string, game: string) => boolean>> = {
  // The built-in games have no chance moves, which is where alphabeta erred.
  2: (type, game) => type === "mcts" || (type === "alphabeta" && isModule(game)),
  3: (type, game) => type === "alphabeta" && isModule(game),
};

/** Why games that these agents played under an earlier `playVersion` would now go otherwise, if they would. */
export function whyPlayDiffers(
  version: number,
  game: Config["game"],
  agents: readonly AgentSpec[],
): string | undefined {
  const versions = `playVersion ${version}, and this sparring plays ${playVersion}`;
  if (!(version >= 1 && version <= playVersion)) return versions;
  const since = Object.entries(CORRECTED).filter(([later]) => Number(later) > version);
  const corrected = [...new Set(agents.flatMap(typesIn))].filter((type) =>
    since.some(([, did]) => did(type, gameKey(game))),
  );
  return corrected.length > 0 ? `${versions}, in which ${listOf(corrected)} was corrected` : undefined;
}

/** Those that take part in a run's matchups, under any variant. */
export function agentsIn(storedPlan: StoredPlan): AgentSpec[] {
  const { matchups, agents, others } = storedPlan.config;
  const names = [...new Set([...matchupsOf(matchups, Object.keys(agents)), others ?? []].flat())];
  return [...new Set(variantsOf(storedPlan).flatMap(({ settings }) => names.map((name) => settings.agents[name])))];
}
