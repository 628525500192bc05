import { moreGames, NO_ADVICE, type Rerun } from "../../engine/answers.js";
import { amongTests, gamesToSettle, isSmall } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { percent } from "../../output/numbers.js";
import { under } from "../../output/words.js";
import { type Measure, WINS } from "../../runner/tally/measure.js";
import { equilibrium } from "../../stats/equilibrium.js";
import { type Estimate, placeOf } from "../../stats/intervals.js";
import { holm, pOf } from "../../stats/significance.js";
import { counted, listOf } from "../../util/text.js";

export interface Meeting {
  readonly first: number;
  readonly second: number;
  /** The first's, by the study's measure. */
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

/** Each agent's mean against the others. */
export function meansOf(names: readonly string[], meetings: readonly Meeting[], measure: Measure): number[] {
  const sums = names.map(() => 0);
  for (const { first, second, score } of meetings) {
    sums[first] += score.value;
    sums[second] += measure.opposite(score).value;
  }
  return sums.map((sum) => sum / (names.length - 1));
}

/** The game of choosing an agent, from a meeting of each two. "Beats" means significantly, after Holm's correction. */
export function metagameOf(names: readonly string[], meetings: readonly Meeting[], measure = WINS): Metagame {
  const { even, slope } = measure;
  const scores = names.map(() => names.map(() => 0.5));
  const beaten = names.map((): number[] => []);
  const ps = holm(meetings.map(({ score }) => pOf({ ...score, value: score.value - even })));
  meetings.forEach(({ first, second, score: { value }, doubtful }, i) => {
    scores[first][second] = measure === WINS ? value : 0.5 + slope * value;
    scores[second][first] = 1 - scores[first][second];
    if (ps[i] < 0.05 && !doubtful) beaten[value > even ? first : second].push(value > even ? second : first);
  });
  const shares = equilibrium(scores);
  const dominant = names.find((_, i) => beaten[i].length === names.length - 1);
  const cycle = shortestCycle(beaten)?.map((i) => names[i]);
  return { shares, meanScores: meansOf(names, meetings, measure), dominant, cycle };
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
  measure = WINS,
): Answer {
  const { even, words } = measure;
  const mix = listOf(names.flatMap((name, i) => (shares[i] > 0.005 ? `${percent(shares[i], 0)} ${name}` : [])));
  const means = listOf(names.map((name, i) => `${name} ${words.figure(meanScores[i])}`));
  const evidence = `Mean ${words.noun}s against the others, over ${counted(games, "game")} each: ${means}.${dominant ? "" : ` The mix that none would beat is ${mix}.`}`;
  const open = meetings
    .map(({ score }) => amongTests(score, meetings.length))
    .filter((score) => placeOf(score, even, even) !== "outside" && !isSmall(score, measure, even));
  const sure =
    dominant !== undefined || cycle !== undefined || (open.length === 0 && !meetings.some(({ doubtful }) => doubtful));
  const headline = dominant
    ? `${dominant} is the strongest agent: it beats every other.`
    : cycle
      ? `No agent is best: ${[...cycle, cycle[0]].join(" beats ")}.`
      : "No agent clearly beats all others.";
  const needed = Math.max(...open.map((score) => gamesToSettle(score, games, measure)));
  const sequel = sure || open.length === 0 ? NO_ADVICE : moreGames(needed, games, rerun);
  return { kind: "strongest-agent", headline: under(variant, headline), ...sequel, evidence, sure };
}
