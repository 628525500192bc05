import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import { intervalCells, type Row } from "../../contract/table.js";
import { finding, type Rerun } from "../../engine/answers.js";
import { doubtAbout } from "../../engine/evidence.js";
import { parsedRules, sheetsOf } from "../../games/registry.js";
import type { Answer } from "../../output/answer.js";
import { under, yesNo } from "../../output/words.js";
import type { Job } from "../../runner/job.js";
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

/** The matchups of one variant. The first three have an entry for each agent. */
export interface VariantJobs {
  readonly selfPlay: readonly Job[];
  readonly without: readonly ReadonlyMap<string, Job>[];
  readonly offers: readonly Job[];
  /** Of each two agents. */
  readonly meetings: readonly Job[];
}

export type AgentVerdict = FeatureVerdict & { readonly agent: string };

type Said = { readonly verdict: string; readonly sure: boolean };

export function judgeVariant(
  plan: Plan,
  { name, settings }: Variant,
  { selfPlay, without, offers, meetings }: VariantJobs,
  tallyOf: (job: Job) => Tally,
  thresholds: Thresholds,
  rerun: Rerun,
): { rows: Record<keyof typeof BALANCE_TABLES, Row[]>; answers: Answer[]; judge: string; verdicts: AgentVerdict[] } {
  const { game } = plan;
  const agents = Object.keys(settings.agents);
  const all = featuresOf(game, settings);
  const features = without.map((jobs, i) => {
    const reservations = reservationsOf(plan, settings, agents[i]);
    const offered = offeredIn(tallyOf(offers[i]), all);
    const trials = [...jobs].map(([feature, job]) => ({
      ...trialOf(feature, tallyOf(job), offered),
      ...reservations(feature),
    }));
    return judgeOnce(trials, thresholds);
  });
  const seats = selfPlay.map((job, i) => judgeSeats(tallyOf(job), thresholds.seatBias, name, agents[i], rerun));
  const met = meetings.map((job) => {
    const [first, second] = job.spec.names.map((agent) => agents.indexOf(agent));
    const tally = tallyOf(job);
    const doubtful = doubtAbout(tally, "strength") !== undefined;
    return { first, second, games: gamesOf(tally), score: rateOf(tally, "score"), doubtful };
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
    const headline = `The agents disagree on ${subject}: go by ${agent}, whose verdict is “${verdict}”.`;
    const advice = `Of those that are sure, ${agent} plays best. Go by another only if your players are more like it.`;
    const evidence = `From the strongest to the weakest: ${said.map((each) => `${each.agent}, ${each.verdict}`).join("; ")}.`;
    return [finding("disagreement", under(name, headline), evidence, { advice })];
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
    ...(metagame ? [metagameAnswer(name, agents, metagame, met, met[0].games, rerun)] : []),
  ];
  const verdicts = features.flatMap((own, i) => own.map((each) => ({ ...each, agent: agents[i] })));
  const rows = {
    balance: verdicts.map(({ agent, feature, games, score, excess, verdict, sure, offered = null }) => ({
      agent,
      feature,
      games,
      ...intervalCells("score_without", score),
      verdict,
      sure: yesNo(sure),
      ...intervalCells("excess_elo", excess),
      offered,
    })),
    seats: agents.map((agent, i) => ({ agent, ...seats[i].cells })),
    matchups: met.map(({ first, second, games, score }) => ({
      agent: agents[first],
      opponent: agents[second],
      games,
      ...intervalCells("score", score),
    })),
    equilibrium:
      metagame?.shares.map((share, i) => ({
        agent: agents[i],
        share,
        mean_score: metagame.meanScores[i],
        dominates: yesNo(metagame.dominant === agents[i]),
        in_cycle: yesNo(metagame.cycle?.includes(agents[i])),
      })) ?? [],
    duels: game.unitTypes?.duels?.(parsedRules(game, settings.rules)) ?? [],
  };
  return { rows, answers, judge: agents[judge], verdicts };
}
