import type { LanesRules } from "../games/lanes/rules/schema.js";
import { sidesInWords } from "../games/lanes/tools/battle-module.js";
import { ruleModuleIn } from "../games/registry.js";
import { BEAT_GAME, BEAT_MOVES, BEAT_PLAYER, BEAT_RULE, type Heartbeat } from "../match/heartbeat.js";
import { isCommandKey } from "../match/outside.js";
import { playersOf } from "../match/spec.js";
import { member } from "../util/json.js";
import { quoted } from "../util/text.js";
import type { Fault, Job } from "./job.js";

/** Blames whoever's code was running, as the heartbeat shows it, for `what` it did. `cures` has advice by the type of agent. */
export function faultOf(
  { from, spec }: Job,
  heartbeat: Heartbeat,
  what: string,
  cures: Readonly<Record<string, string>> = {},
): Fault {
  const index = 2 * from + Math.max(heartbeat[BEAT_GAME] - 1, 0);
  const role = heartbeat[BEAT_PLAYER] - 1;
  const moves = heartbeat[BEAT_MOVES];
  const blamed = (culprit: string, more = ""): Fault => ({ index, moves, message: `${culprit} ${what}${more}` });
  if (heartbeat[BEAT_RULE] !== 0) {
    const work = sidesInWords(spec.rules as LanesRules, [...heartbeat.subarray(BEAT_RULE + 1)]);
    return blamed(`the battle ${quoted(ruleModuleIn(spec.game, spec.rules))}`, `; it was given ${work}`);
  }
  if (role < 0) return blamed(isCommandKey(spec.game) ? "the game's process" : `the game ${quoted(spec.game)}`);
  const { names, agents } = playersOf(spec);
  const cure = member(cures, agents[role].type);
  return blamed(`the agent ${quoted(names[role])}`, cure ? `; ${cure}` : "");
}
