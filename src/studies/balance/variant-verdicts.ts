import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import { intervalCells, type Row } from "../../contract/table.js";
import type { Rerun } from "../../engine/answers.js";
import { doubtAbout } from "../../engine/evidence.js";
import { parsedRules } from "../../games/registry.js";
import type { Answer, Next } from "../../output/answer.js";
import { yesNo } from "../../output/words.js";
import type { Job } from "../../runner/job.js";
import { judgedBy, WINS } from "../../runner/tally/measure.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { worthRows } from "../worth/tables.js";
import type { DealtVerdicts } from "./dealt-verdicts.js";
import { featureAnswers } from "./feature-answers.js";
import { type FeatureVerdict, judgeOnce, trialOf } from "./feature-verdicts.js";
import { featureOf, featuresOf, nameOf, offeredIn, type Thresholds } from "./features.js";
import { disagreementAnswers, objectionTo, type Opinion } from "./judge.js";
import { marginCells } from "./margin-cells.js";
import { meansOf, metagameAnswer, metagameOf } from "./metagame.js";
import { reservationsOf } from "./reservations.js";
import { judgeSeats } from "./seats.js";

/** The tables of a balance study, each with the columns that it has even when empty. */
export const BALANCE_TABLES = {
  balance: ["agent", "feature", "games", "score_without", "score_without_low", "score_without_high", "verdict"],
  worth: [],
  seats: [],
  places: [],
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

/** What is known of a variant before its matchups are judged. */
export interface VariantContext {
  readonly judge: string;
  /** The agents that surely beat the judge. */
  readonly stronger: readonly string[];
  /** Where its types were dealt. */
  readonly dealt?: DealtVerdicts;
  readonly thresholds: Thresholds;
  readonly rerun: Rerun;
  /** The search for a fair table, where there is one. */
  readonly fix: Next;
}

function balanceRow(
  judged: Pick<AgentVerdict, "agent" | "feature" | "games" | "verdict" | "sure"> & Partial<AgentVerdict>,
): Row {
  const { agent, feature, games, wins, figure, measure, excess, verdict, sure, offered = null } = judged;
  return {
    agent,
    feature,
    games,
    ...intervalCells("score_without", wins),
    verdict,
    sure: yesNo(sure),
    ...intervalCells("excess_elo", excess),
    offered,
    ...marginCells("margin_without", figure, measure),
  };
}

export function judgeVariant(
  plan: Plan,
  { name, settings }: Variant,
  { selfPlay, without, offers, meetings }: VariantJobs,
  tallyOf: (job: Job) => Tally,
  { judge, stronger, dealt, thresholds, rerun, fix }: VariantContext,
): { rows: Record<keyof typeof BALANCE_TABLES, Row[]>; answers: Answer[]; verdicts: AgentVerdict[] } {
  const { game } = plan;
  const agents = Object.keys(settings.agents);
  const all = featuresOf(game, settings);
  const reservations = reservationsOf(plan, settings);
  const features = without.map((jobs, i) => {
    const offered = offeredIn(tallyOf(offers[i]), all);
    const trials = [...jobs].map(([feature, job]) => ({
      ...trialOf(feature, tallyOf(job), offered),
      ...reservations(feature),
    }));
    return judgeOnce(trials, thresholds);
  });
  const seats = selfPlay.map((job, i) => judgeSeats(tallyOf(job), thresholds.seatBias, name, agents[i], rerun));
  const measure = judgedBy(meetings.map(tallyOf));
  const met = meetings.map((job) => {
    const [first, second] = job.spec.names.map((agent) => agents.indexOf(agent));
    const tally = tallyOf(job);
    const doubtful = doubtAbout(tally, "strength") !== undefined;
    return { first, second, games: gamesOf(tally), score: measure.of(tally), wins: WINS.of(tally), doubtful };
  });
  const metagame = met.length > 0 ? metagameOf(agents, met, measure) : undefined;
  const meanScores = meansOf(
    agents,
    met.map((each) => ({ ...each, score: each.wins })),
    WINS,
  );
  const at = agents.indexOf(judge);
  const opinionsOf = (saidBy: (agent: number) => Pick<Opinion, "verdict" | "sure"> | undefined): Opinion[] =>
    agents.flatMap((agent, i) => {
      const said = i === at ? undefined : saidBy(i);
      return said ? { ...said, agent, isStronger: stronger.includes(agent) } : [];
    });
  const opinionsOn = ({ feature }: FeatureVerdict): Opinion[] =>
    opinionsOf((i) => features[i].find((each) => each.feature === feature));
  const own = features[at].map((each): FeatureVerdict => {
    const objection = objectionTo(each, opinionsOn(each));
    return objection ? { ...each, sure: false, reservation: each.reservation ?? objection } : each;
  });
  const onFeatures = [...(dealt?.answers ?? []), ...featureAnswers(own, { variant: name, agent: judge, rerun, fix })];
  const seatIsTheCause = [...own, dealt?.appraisal].some((each) => each?.doubt?.kind === "seat");
  const answers = [
    ...(seatIsTheCause ? [seats[at].answer, ...onFeatures] : [...onFeatures, seats[at].answer]),
    ...(dealt?.footnotes ?? []),
    ...own.flatMap((each) =>
      disagreementAnswers(name, nameOf(each.feature), { ...each, agent: judge }, opinionsOn(each)),
    ),
    ...disagreementAnswers(
      name,
      "the seats",
      { ...seats[at], agent: judge },
      opinionsOf((i) => seats[i]),
    ),
    ...(metagame ? [metagameAnswer(name, agents, metagame, met, met[0].games, rerun, measure)] : []),
  ];
  const verdicts = features
    .with(at, own)
    .flatMap((each, i) => each.map((verdict) => ({ ...verdict, agent: agents[i] })));
  const { types = [], games = 0 } = dealt?.appraisal ?? {};
  const rows = {
    balance: [
      ...types.map(({ name, verdict, sure }) => ({ agent: judge, feature: featureOf(name), games, verdict, sure })),
      ...verdicts,
    ].map(balanceRow),
    worth: worthRows(types, dealt?.appraisal.measures),
    seats: agents.map((agent, i) => ({ agent, ...seats[i].cells })),
    places: agents.flatMap((agent, i) => (seats[i].places ?? []).map((row) => ({ agent, ...row }))),
    matchups: met.map(({ first, second, games, score, wins }) => ({
      agent: agents[first],
      opponent: agents[second],
      games,
      ...intervalCells("score", wins),
      ...marginCells("margin_mean", score, measure),
    })),
    equilibrium:
      metagame?.shares.map((share, i) => ({
        agent: agents[i],
        share,
        mean_score: meanScores[i],
        dominates: yesNo(metagame.dominant === agents[i]),
        in_cycle: yesNo(metagame.cycle?.includes(agents[i])),
        ...(measure !== WINS && { mean_margin: metagame.meanScores[i] }),
      })) ?? [],
    duels: game.unitTypes?.duels?.(parsedRules(game, settings.rules)) ?? [],
  };
  return { rows, answers, verdicts };
}
