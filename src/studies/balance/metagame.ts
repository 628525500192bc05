import { moreGames, NO_ADVICE, type Rerun } from "../../engine/answers.js";
import { amongTests, gamesToSettle, SMALL_GAIN } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { percent } from "../../output/numbers.js";
import { scoreInWords, under } from "../../output/words.js";
import { equilibrium } from "../../stats/equilibrium.js";
import { type Estimate, placeOf } from "../../stats/intervals.js";
import { holm, pOf } from "../../stats/significance.js";
import { counted, listOf } from "../../util/text.js";

export interface Meeting {
  readonly first: number;
  readonly second: number;
  /** The first's. */
  readonly score: Estimate;
  /** Whether its games say nothing, so that neither can be said to beat the other. */
  readonly doubtful: boolean;
}

export interface Metagame {
  /** For each agent. */
  readonly shares: readonly number[];
  readonly meanScores: readonly number[];
  /** The agent that beats all others, if one does. */
  readonly dominant?: string;
  /** Agents of which each beats the next, and the last the first. */
  readonly cycle?: readonly string[];
}

/** The game of choosing an agent, from a meeting of each two. "Beats" means significantly, after Holm's correction. */
export function metagameOf(names: readonly string[], meetings: readonly Meeting[]): Metagame {
  const scores = names.map(() => names.map(() => 0.5));
  const beaten = names.map((): number[] => []);
  const ps = holm(meetings.map(({ score }) => pOf({ ...score, value: score.value - 0.5 })));
  meetings.forEach(({ first, second, score: { value }, doubtful }, i) => {
    scores[first][second] = value;
    scores[second][first] = 1 - value;
    if (ps[i] < 0.05 && !doubtful) beaten[value > 0.5 ? first : second].push(value > 0.5 ? second : first);
  });
  const shares = equilibrium(scores);
  const dominant = names.find((_, i) => beaten[i].length === names.length - 1);
  const cycle = shortestCycle(beaten)?.map((i) => names[i]);

  const meanScores = scores.map((row) => (row.reduce((sum, score) => sum + score, 0) - 0.5) / (names.length - 1));
  return { shares, meanScores, dominant, cycle };
}

function shortestCycle(beaten: readonly number[][]): number[] | undefined {
  const cycles = beaten.flatMap((_, start) => {
    const ways = new Map([[start, [start]]]);
    for (const [at, way] of ways) {
      if (beaten[at].includes(start)) return [way];
      for (const next of beaten[at]) if (!ways.has(next)) ways.set(next, [...way, next]);
    }
    return [];
  });
  return cycles.sort((a, b) => a.length - b.length)[0];
}

export function metagameAnswer(
  variant: string,
  names: readonly string[],
  { shares, meanScores, dominant, cycle }: Metagame,
  meetings: readonly Meeting[],
  games: number,
  rerun: Rerun,
): Answer {
  const mix = listOf(names.flatMap((name, i) => (shares[i] > 0.005 ? `${percent(shares[i], 0)} ${name}` : [])));
  const means = listOf(names.map((name, i) => `${name} ${scoreInWords(meanScores[i])}`));
  const evidence = `Mean scores against the others, over ${counted(games, "game")} each: ${means}.${dominant ? "" : ` The mix that none would beat is ${mix}.`}`;
  const open = meetings
    .map(({ score }) => amongTests(score, meetings.length))
    .filter(
      (score) =>
        placeOf(score, 0.5, 0.5) !== "outside" && placeOf(score, 0.5 - SMALL_GAIN, 0.5 + SMALL_GAIN) !== "within",
    );
  const sure =
    dominant !== undefined || cycle !== undefined || (open.length === 0 && !meetings.some(({ doubtful }) => doubtful));
  const headline = dominant
    ? `${dominant} is the strongest agent: it beats every other.`
    : cycle
      ? `No agent is best: ${[...cycle, cycle[0]].join(" beats ")}.`
      : "No agent clearly beats all others.";
  const needed = Math.max(...open.map((score) => gamesToSettle(score, games)));
  const sequel = sure || open.length === 0 ? NO_ADVICE : moreGames(needed, games, rerun);
  return { kind: "strongest-agent", headline: under(variant, headline), ...sequel, evidence, sure };
}
