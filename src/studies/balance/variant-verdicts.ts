import { matchupsOf } from "../../config/matchups.js";
import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import { intervalCells, type Row } from "../../contract/table.js";
import type { Rerun } from "../../engine/answers.js";
import { doubtAbout } from "../../engine/evidence.js";
import { parsedRules } from "../../games/registry.js";
import { sheetsOf } from "../../games/registry.js";
import type { Answer } from "../../output/answer.js";
import { under } from "../../output/words.js";
import { rateOf } from "../../runner/tally/figures.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { featureAnswers } from "./feature-answers.js";
import { type FeatureVerdict, judgeOnce, trialOf } from "./feature-verdicts.js";
import { featuresOf, nameOf, offeredIn, type Thresholds } from "./features.js";
import { metagameAnswer, metagameOf } from "./metagame.js";
import { inequalityOf, reservationsOf } from "./reservations.js";
import { judgeSeats } from "./seats.js";

/** The tables of a balance study, each with the columns that it has even when empty. */
export const BALANCE_TABLES = {
  balance: ["agent", "feature", "games", "score_without", "score_without_low", "score_without_high", "verdict"],
  seats: [],
  matchups: ["agent", "opponent", "games", "score", "score_low", "score_high"],
  equilibrium: ["agent", "share", "mean_score", "dominates", "in_cycle"],
  duels: [],
} as const;

/** The matchups of one variant, as jobs or as their tallies. The first three have an entry for each agent. */
export interface VariantGames<T> {
  readonly selfPlay: readonly T[];
  readonly without: readonly ReadonlyMap<string, T>[];
  readonly offers: readonly T[];
  /** Each two agents, in round-robin order. */
  readonly meetings: readonly T[];
}

export type AgentVerdict = FeatureVerdict & { readonly agent: string };

type Said = { readonly verdict: string; readonly sure: boolean };

export function judgeVariant(
  plan: Plan,
  { name, settings }: Variant,
  { selfPlay, without, offers, meetings }: VariantGames<Tally>,
  thresholds: Thresholds,
  rerun: Rerun,
): { rows: Record<keyof typeof BALANCE_TABLES, Row[]>; answers: Answer[]; judge: string; verdicts: AgentVerdict[] } {
  const { game } = plan;
  const agents = Object.keys(settings.agents);
  const all = featuresOf(game, settings);
  const features = without.map((tallies, i) => {
    const reservations = reservationsOf(plan, settings, agents[i]);
    const offered = offeredIn(offers[i], all);
    const trials = [...tallies].map(([feature, tally]) => ({
      ...trialOf(feature, tally, offered),
      ...reservations(feature),
    }));
    return judgeOnce(trials, thresholds);
  });
  const seats = selfPlay.map((tally, i) => judgeSeats(tally, thresholds.seatBias, name, agents[i], rerun));
  const pairings = matchupsOf("round-robin", agents);
  const met = meetings.map((tally, i) => {
    const [first, second] = pairings[i].map((agent) => agents.indexOf(agent));
    return { first, second, score: rateOf(tally, "score"), doubtful: doubtAbout(tally, "strength") !== undefined };
  });
  const metagame = met.length > 0 ? metagameOf(agents, met) : undefined;
  // The strongest agent makes the most of each feature, so its verdicts lead.
  const strongestFirst = [...agents.keys()].sort((a, b) =>
    metagame ? metagame.meanScores[b] - metagame.meanScores[a] : 0,
  );
  const able = strongestFirst.filter((i) => features[i].some(({ doubt, unequal }) => !doubt || doubt === unequal));
  // One whose loadout is a single tier or deck has more to say than a stronger one with the whole table.
  const isComparable = (i: number): boolean => (inequalityOf(plan, settings, agents[i])?.kind ?? "priced") === "priced";
  const judge = able.find(isComparable) ?? able.at(0) ?? strongestFirst[0];
  const disagreement = (subject: string, saidBy: (agent: number) => Said | undefined): Answer[] => {
    const said = strongestFirst.flatMap((i) => {
      const own = saidBy(i);
      return own?.sure ? { agent: agents[i], verdict: own.verdict } : [];
    });
    if (new Set(said.map(({ verdict }) => verdict)).size < 2) return [];
    const [{ agent, verdict }] = said;
    return [
      {
        kind: "disagreement",
        headline: under(name, `The agents disagree on ${subject}: go by ${agent}, whose verdict is “${verdict}”.`),
        advice: `Of those that are sure, ${agent} plays best. Go by another only if your players are more like it.`,
        next: null,
        evidence: `From the strongest to the weakest: ${said.map((each) => `${each.agent}, ${each.verdict}`).join("; ")}.`,
        sure: true,
      },
    ];
  };
  const canFix = sheetsOf(game) && agents.every((agent) => !inequalityOf(plan, settings, agent));
  const fix = canFix ? rerun("--fix", ...(name === "default" ? [] : ["--variant", name])) : null;
  const onFeatures = featureAnswers(features[judge], { variant: name, agent: agents[judge], rerun, fix });
  const seatIsTheCause = features[judge].some(({ doubt }) => doubt?.kind === "seat");
  const answers = [
    ...(seatIsTheCause ? [seats[judge].answer, ...onFeatures] : [...onFeatures, seats[judge].answer]),
    ...all.flatMap((feature) =>
      disagreement(nameOf(feature), (i) => features[i].find((judged) => judged.feature === feature)),
    ),
    ...disagreement("the seats", (i) => seats[i]),
    ...(metagame ? [metagameAnswer(name, agents, metagame, met, gamesOf(meetings[0]), rerun)] : []),
  ];
  const yesNo = (is: boolean | undefined): string => (is ? "yes" : "no");
  const rows = {
    balance: agents.flatMap((agent, i) =>
      features[i].map(({ feature, games, score, excess, verdict, sure, offered: share = null }) => {
        return {
          agent,
          feature,
          games,
          ...intervalCells("score_without", score),
          verdict,
          sure: yesNo(sure),
          ...intervalCells("excess_elo", excess),
          offered: share,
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
    duels: game.unitTypes?.duels?.(parsedRules(game, settings.rules)) ?? [],
  };
  return {
    rows,
    answers,
    judge: agents[judge],
    verdicts: features.flatMap((own, i) => own.map((each) => ({ ...each, agent: agents[i] }))),
  };
}
