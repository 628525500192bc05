import { inspectGame, type Inspection, usesMathRandom } from "../contract/conformance/games.js";
import { allSeats } from "../contract/seats.js";
import { isLanes } from "../games/lanes/game.js";
import type { LanesRules } from "../games/lanes/rules/schema.js";
import { inspectBattle } from "../games/lanes/tools/battle-module.js";
import type { PlayedGame } from "../match/game-run.js";
import { BEAT_GAME, BEAT_MOVES, type Heartbeat } from "../match/heartbeat.js";
import { type Match, Referee, isStepped } from "../match/referee.js";
import type { Seating } from "../match/seating.js";
import { playWhole } from "../match/whole.js";
import { withPlace } from "../plugins/place.js";
import type { Examination, Job } from "./job.js";

const MOST_GAMES = 40;
const USES_MATH_RANDOM = "it calls Math.random, so its games can't be repeated; use the rng that it is given";
const DIFFERS =
  "it plays the same games differently the second time; it may keep something from game to game, or read the clock";

/** Plays the job's games twice, as far as the time goes. */
async function inspectRepeats(
  match: Match,
  { from, to }: Job,
  seconds: number,
  heartbeat: Heartbeat,
): Promise<Inspection> {
  const deadline = performance.now() + 500 * seconds;
  let games = 0;
  let positions = 0;
  let differs = false;
  const isRandom = await usesMathRandom(async () => {
    const runs: PlayedGame[] = [];
    const play = async (i: number, moves: number, until: number): Promise<PlayedGame> => {
      heartbeat[BEAT_GAME] = i + 1;
      const index = 2 * from + i;
      // With one seat, the contestants take turns.
      const seating = match.seatings(index).at(-(i % 2)) as Seating;
      if (!isStepped(match)) return playWhole(match, index, seating);
      const run = new Referee(match, heartbeat).begin(index, seating);
      await run.playOut(() => run.moves < moves && performance.now() < until);
      return run;
    };
    while (runs.length < 2 * (to - from) && performance.now() < deadline)
      runs.push(await play(runs.length, Infinity, deadline));
    const summaryOf = (run: PlayedGame): string =>
      JSON.stringify([
        run.hash,
        run.outcome,
        match.game.metrics.length > 0 && allSeats(match.seats).map((seat) => run.metrics(seat)),
      ]);
    const summaries = runs.map(summaryOf);
    for (const [i, { moves, outcome }] of runs.entries())
      differs ||= summaryOf(await play(i, outcome ? Infinity : moves, Infinity)) !== summaries[i];
    games = runs.filter(({ outcome }) => outcome).length;
    positions = runs.reduce((sum, { moves }) => sum + moves, 0);
  });
  return { games, positions, differs, breaches: isRandom ? [USES_MATH_RANDOM] : differs ? [DIFFERS] : [] };
}

/** How the game, or whoever plays it, breaks the contract. */
export async function inspect(
  match: Match,
  job: Job,
  { suspect, seconds }: Examination & { kind: "inspect" },
  heartbeat: Heartbeat,
): Promise<Inspection> {
  if (suspect === "play") return inspectRepeats(match, job, seconds, heartbeat);
  heartbeat[BEAT_GAME] = 1;
  const { game, rules, maxMoves } = match;
  const onMove = (): number => heartbeat[BEAT_MOVES]++;
  if (!isLanes(game))
    return inspectGame(game, rules, { games: MOST_GAMES, seconds, maxMoves, onMove, describe: withPlace });
  const deadline = performance.now() + 300 * seconds;
  return inspectBattle(rules as LanesRules, () => {
    onMove();
    return performance.now() > deadline;
  });
}
