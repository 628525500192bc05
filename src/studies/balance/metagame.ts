import { percent } from "../../output/numbers.js";
import { equilibrium } from "../../stats/equilibrium.js";
import type { Estimate } from "../../stats/intervals.js";
import { holm, pOf } from "../../stats/significance.js";
import { listOf } from "../../util/text.js";

interface Meeting {
  readonly first: number;
  readonly second: number;
  /** The first's. */
  readonly score: Estimate;
  /** Whether its games say nothing, so that neither can be said to beat the other. */
  readonly doubtful: boolean;
}

interface Metagame {
  /** For each agent. */
  readonly shares: readonly number[];
  readonly meanScores: readonly number[];
  /** The agent that beats all others, if one does. */
  readonly dominant?: string;
  /** Agents of which each beats the next, and the last the first. */
  readonly cycle?: readonly string[];
  readonly sentence: string;
}

/** The game of choosing an agent, from a meeting of each two. "Beats" means significantly, after Holm's correction. */
export function metagameOf(names: readonly string[], meetings: readonly Meeting[]): Metagame {
  const scores = names.map(() => names.map(() => 0.5));
  const beaten = names.map((): number[] => []);
  const ps = holm(meetings.map(({ score }) => pOf({ ...score, value: score.value - 0.5 })));
  meetings.forEach(({ first, second, score: { value }, doubtful }, i) => {
    [scores[first][second], scores[second][first]] = [value, 1 - value];
    if (ps[i] < 0.05 && !doubtful) beaten[value > 0.5 ? first : second].push(value > 0.5 ? second : first);
  });
  const shares = equilibrium(scores);
  const dominant = names.find((_, i) => beaten[i].length === names.length - 1);
  const cycle = shortestCycle(beaten)?.map((i) => names[i]);
  const mix = listOf(names.flatMap((name, i) => (shares[i] > 0.005 ? `${percent(shares[i], 0)} ${name}` : [])));
  const sentences = [
    dominant
      ? `${dominant} dominates: it beats every other agent.`
      : `No agent clearly beats all others; the mix that none would beat is ${mix}.`,
    ...(cycle ? [`There is a cycle: ${[...cycle, cycle[0]].join(" beats ")}.`] : []),
  ];
  const meanScores = scores.map((row) => (row.reduce((sum, score) => sum + score, 0) - 0.5) / (names.length - 1));
  return { shares, meanScores, dominant, cycle, sentence: sentences.join(" ") };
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
