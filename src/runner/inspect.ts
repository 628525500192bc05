import { breachesOf, usesMathRandom } from "../contract/conformance.js";
import { BEAT_GAME, BEAT_MOVES, type Heartbeat } from "../match/heartbeat.js";
import type { Match } from "../match/referee.js";
import { withPlace } from "../plugins/place.js";
import type { Job } from "./job.js";
import { playAndTally } from "./play.js";

/** How the game, or the first agent, breaks its contract. */
export function inspect(match: Match, job: Job, suspect: "game" | "agent", heartbeat: Heartbeat): string[] {
  if (suspect === "game") {
    heartbeat[BEAT_GAME] = 1;
    return breachesOf(match.game, match.rules, {
      games: 20,
      maxMoves: match.maxMoves,
      onMove: () => heartbeat[BEAT_MOVES]++,
      describe: withPlace,
    });
  }
  const sketches = new Set<string>();
  const isRandom = usesMathRandom(() =>
    [1, 2].forEach(() => sketches.add(playAndTally(match, job, heartbeat).tally.sketch)),
  );
  if (isRandom) return ["it calls Math.random, so its games can't be repeated; use the rng that choose() is given"];
  return sketches.size > 1
    ? [
        "it plays the same games differently the second time; it may keep something from game to game, or read the clock",
      ]
    : [];
}
