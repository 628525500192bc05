import { matchupsOf } from "../../config/matchups.js";
import type { Variant } from "../../config/variants.js";
import type { Game } from "../../contract/game.js";
import { intervalCells, type Row } from "../../contract/table.js";
import { doubtAbout } from "../../engine/cautions.js";
import { toolsOf } from "../../games/registry.js";
import { signed, withInterval } from "../../output/numbers.js";
import { rateOf } from "../../runner/tally/figures.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { listOf, variantPrefix } from "../../util/text.js";
import { type FeatureVerdict, judgeFeatures } from "./feature-verdicts.js";
import type { Thresholds } from "./features.js";
import { metagameOf } from "./metagame.js";
import { judgeSeats } from "./seats.js";

/** The tables of a balance study, each with the columns that it has even when empty. */
export const BALANCE_TABLES = {
  balance: ["agent", "feature", "games", "score_without", "score_without_low", "score_without_high", "verdict"],
  seats: [],
  matchups: ["agent", "opponent", "games", "score", "score_low", "score_high"],
  equilibrium: ["agent", "share", "mean_score", "dominates", "in_cycle"],
  duels: [],
} as const;

/** The matchups of one variant, as jobs or as their tallies. The first two have an entry for each agent. */
export interface VariantGames<T> {
  readonly selfPlay: readonly T[];
  readonly without: readonly ReadonlyMap<string, T>[];
  /** Each two agents, in round-robin order. */
  readonly meetings: readonly T[];
}

export function judgeVariant(
  game: Game,
  { name, settings }: Variant,
  { selfPlay, without, meetings }: VariantGames<Tally>,
  thresholds: Thresholds,
): { rows: Record<keyof typeof BALANCE_TABLES, Row[]>; findings: string[] } {
  const agents = Object.keys(settings.agents);
  const features = without.map((tallies) => judgeFeatures([...tallies.keys()], [...tallies.values()], thresholds));
  const seats = selfPlay.map((tally) => judgeSeats(tally, thresholds.seatBias));
  const pairings = matchupsOf("round-robin", agents);
  const met = meetings.map((tally, i) => {
    const [first, second] = pairings[i].map((agent) => agents.indexOf(agent));
    return { first, second, score: rateOf(tally, "score"), doubtful: doubtAbout(tally) !== undefined };
  });
  const metagame = met.length > 0 ? metagameOf(agents, met) : undefined;
  const weakestFirst = [...agents.keys()].sort((a, b) =>
    metagame ? metagame.meanScores[a] - metagame.meanScores[b] : 0,
  );

  type Said = { readonly verdict: string; readonly sure: boolean };
  const disagreement = (subject: string, saidOf: (agent: number) => Said | undefined): string[] => {
    const said = weakestFirst.flatMap((i) => {
      const own = saidOf(i);
      return own && own.verdict !== "inconclusive" ? { agent: agents[i], ...own } : [];
    });
    const differ = (some: readonly Said[]): boolean => new Set(some.map(({ verdict }) => verdict)).size > 1;
    if (!differ(said)) return [];
    const depends = differ(said.filter(({ sure }) => sure)) ? "depends" : "may depend";
    const each = said.map(({ agent, verdict, sure }) => `${agent}: ${verdict}${sure ? "" : " (not sure)"}`);
    return [
      `The verdict on ${subject} ${depends} on who plays. From the weakest agent to the strongest, ${each.join("; ")}.`,
    ];
  };
  const findings = [
    ...agents.flatMap((agent, i) => (features[i].length > 0 ? `For ${agent}, ${featuresInWords(features[i])}.` : [])),
    ...agents.map((agent, i) => `With ${agent} on both sides, ${seats[i].sentence}.`),
    ...[...new Set(features.flat().map(({ feature }) => feature))].flatMap((feature) =>
      disagreement(feature, (i) => features[i].find((judged) => judged.feature === feature)),
    ),
    ...disagreement("the seats", (i) => seats[i]),
    ...(metagame ? [metagame.sentence] : []),
  ];

  const yesNo = (is: boolean | undefined): string => (is ? "yes" : "no");
  const rows = {
    balance: agents.flatMap((agent, i) =>
      features[i].map(({ feature, games, score, excess, verdict, sure }) => {
        return {
          agent,
          feature,
          games,
          ...intervalCells("score_without", score),
          verdict,
          sure: yesNo(sure),
          ...intervalCells("excess_elo", excess),
        };
      }),
    ),
    seats: agents.map((agent, i) => ({ agent, ...seats[i].cells })),
    matchups: met.map(({ first, second, score }, i) => ({
      agent: agents[first],
      opponent: agents[second],
      games: gamesOf(meetings[i]),
      ...intervalCells("score", score),
    })),
    equilibrium: (metagame?.shares ?? []).map((share, i) => {
      const agent = agents[i];
      return {
        agent,
        share,
        mean_score: metagame?.meanScores[i] ?? null,
        dominates: yesNo(metagame?.dominant === agent),
        in_cycle: yesNo(metagame?.cycle?.includes(agent)),
      };
    }),
    duels: toolsOf(game).duels?.(settings.rules) ?? [],
  };
  return { rows, findings: findings.map((finding) => variantPrefix(name) + finding) };
}

function featuresInWords(verdicts: readonly FeatureVerdict[]): string {
  const singledOut = verdicts.flatMap(({ feature, verdict, sure, score, excess }) => {
    if (verdict === "fair" || verdict === "inconclusive") return [];
    const figure = excess
      ? `missed by ${withInterval(excess, 0, signed)} Elo beyond the other types`
      : `without it the score is ${withInterval(score)}`;
    return `${feature} is ${sure ? "" : "probably "}${verdict}: ${figure}`;
  });
  const doubtful = verdicts.filter(({ doubt }) => doubt);
  const doubts =
    doubtful.length > 0
      ? [`there is no verdict on ${listOf(doubtful.map(({ feature }) => feature))}: ${doubtful[0].doubt}`]
      : [];
  return [...singledOut, ...doubts].join("; ") || "no feature is singled out";
}
