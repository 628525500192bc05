import { ruleModuleIn, toolsOf } from "../games/registry.js";
import { BEAT_GAME, BEAT_MOVES, BEAT_RULE, BEAT_SEAT, type Heartbeat } from "../match/heartbeat.js";
import { isCommandKey } from "../match/outside.js";
import { agentSeatOf } from "../match/referee.js";
import { member } from "../util/json.js";
import { quoted } from "../util/text.js";
import type { Fault, Job } from "./job.js";

/** Blames whoever's code was running, as the heartbeat shows it. `cures` has advice by the type of agent. */
export function faultOf(
  { from, spec }: Job,
  heartbeat: Heartbeat,
  deed: string,
  cures: Readonly<Record<string, string>> = {},
): Fault {
  const index = 2 * from + Math.max(heartbeat[BEAT_GAME] - 1, 0);
  const seat = heartbeat[BEAT_SEAT] - 1;
  const moves = heartbeat[BEAT_MOVES];
  const { ruleModule } = toolsOf({ name: spec.game });
  if (ruleModule && heartbeat[BEAT_RULE] !== 0) {
    const work = ruleModule.workInWords(spec.rules, [...heartbeat.subarray(BEAT_RULE + 1)]);
    return {
      index,
      moves,
      message: `the ${ruleModule.key} ${quoted(ruleModuleIn(spec.game, spec.rules))} ${deed}; it was given ${work}`,
    };
  }
  if (seat < 0)
    return {
      index,
      moves,
      message: `the game${isCommandKey(spec.game) ? "'s process" : ` ${quoted(spec.game)}`} ${deed}`,
    };
  const side = seat ^ agentSeatOf(index, spec.swapSeats);
  const cure = member(cures, spec.agents[side].type);
  return { index, moves, message: `the agent ${quoted(spec.names[side])} ${deed}${cure ? `; ${cure}` : ""}` };
}
