import { withPlace } from "../config/plugins.js";
import { breachesOf, usesMathRandom } from "../core/conformance.js";
import { type Pulse, PULSE_GAME, PULSE_MOVES } from "../core/pulse.js";
import type { Match } from "../core/referee.js";
import type { Job } from "./job.js";
import { playAndTally } from "./play.js";

/** How the game, or the first agent, breaks its contract. */
export function inspect(match: Match, job: Job, pulse: Pulse): string[] {
  if (job.inspect === "game") {
    pulse[PULSE_GAME] = 1;
    return breachesOf(match.game, match.rules, {
      games: 20,
      maxMoves: match.maxMoves,
      onMove: () => pulse[PULSE_MOVES]++,
      describe: withPlace,
    });
  }
  const sketches = new Set<string>();
  const isRandom = usesMathRandom(() =>
    [1, 2].forEach(() => sketches.add(playAndTally(match, job, pulse).tally.sketch)),
  );
  if (isRandom) return ["it calls Math.random, so its games can't be repeated; use the rng that choose() is given"];
  return sketches.size > 1
    ? [
        "it plays the same games differently the second time; it may keep something from game to game, or read the clock",
      ]
    : [];
}
