import { z } from "zod";
import { matchupsOf } from "../../config/matchups.js";
import type { Plan } from "../../config/plan.js";
import { balanceThresholds } from "../../config/schema/gate.js";
import { validate } from "../../config/schema/validate.js";
import type { Variant } from "../../config/variants.js";
import { InputError } from "../../contract/errors.js";
import { intervalIn, rowsOf, type Table, tableOf } from "../../contract/table.js";
import { capped, rerunOf } from "../../engine/answers.js";
import { exampleGames } from "../../engine/example-games.js";
import type { Session } from "../../engine/session.js";
import type { Conclusion, Study } from "../../engine/study.js";
import type { Matchup } from "../../match/spec.js";
import { countStarts, evenPairs } from "../../match/start.js";
import { scoreWithInterval } from "../../output/words.js";
import type { Job } from "../../runner/job.js";
import type { Tally } from "../../runner/tally/tally.js";
import { LIMITS } from "../../util/limits.js";
import { grouped } from "../../util/text.js";
import { matchupJob } from "../search/jobs.js";
import { featuresFor, featuresOf, inBothSeats, isUnit, jobWithout, offersJob, type Thresholds } from "./features.js";
import { inequalityOf } from "./reservations.js";
import { type AgentVerdict, BALANCE_TABLES, judgeVariant, type VariantJobs } from "./variant-verdicts.js";

const optionsSchema = z.object({ ...balanceThresholds, seatBias: z.number().min(0).max(0.5).default(0.05) });

export type BalanceOptions = Partial<Thresholds>;

/** What only the result of `balance` has. */
export interface BalanceDetails {
  /** Those that it judged by. */
  readonly thresholds: Thresholds;
  /** For each variant, the agent whose verdicts lead: the strongest. */
  readonly judges: readonly string[];
}

export interface BalanceStudy extends Study<BalanceDetails> {
  readonly options: { readonly thresholds: Thresholds };
  answer(session: Session): Promise<Conclusion<BalanceDetails> & { readonly verdicts: readonly AgentVerdict[] }>;
}

function gamesFor(plan: Plan, variant: Variant): VariantJobs {
  const { settings } = variant;
  const names = Object.keys(settings.agents);
  const starts = countStarts(plan.config.start);
  const pairs = evenPairs(plan.config.games / 2, starts);
  const meeting = (matchup: Matchup): Job => ({ ...inBothSeats(matchupJob(plan, variant, matchup)), to: pairs });
  // What is on offer depends on an agent's loadout, so those with the same one share a job.
  const loadouts = names.map((agent) => JSON.stringify(variant.settings.agents[agent].loadout));
  const offersJobs = names.map((agent) => offersJob(plan, variant, agent, plan.config.games));
  return {
    selfPlay: names.map((agent) => ({ ...meeting([agent, agent]), collect: { early: "half", examples: true } })),
    without: names.map((agent) => {
      const features = featuresFor(plan.game, settings, agent);
      // Games without a type that is seldom dealt can give it no verdict, so all types share those of one matchup.
      const isDealt = inequalityOf(plan, settings, agent)?.kind === "dealt";
      const to = isDealt ? evenPairs(Math.ceil(pairs / features.length), starts) : pairs;
      const job = (feature: string): Job => ({
        ...jobWithout(plan, variant, agent, feature),
        to: isUnit(feature) ? to : pairs,
      });
      return new Map(features.map((feature) => [feature, job(feature)]));
    }),
    offers: loadouts.map((loadout) => offersJobs[loadouts.indexOf(loadout)]),
    meetings: names.length > 1 ? matchupsOf("round-robin", names).map(meeting) : [],
  };
}

export function balanceStudy(plan: Plan, options: BalanceOptions = {}): BalanceStudy {
  const { useless, dominant, strong, weak, seatBias } = options;
  const flags = { useless, dominant, strong, weak, seatBias };
  const { value: thresholds, problems } = validate(optionsSchema, flags);
  if (!thresholds)
    throw new InputError(problems.map(({ path, message }) => `the threshold ${path.join(".")}: ${message}`).join("\n"));
  const agents = Object.keys(plan.config.agents).length;
  const count = plan.variants.length * agents * ((agents + 1) / 2 + featuresOf(plan.game, plan.config).length);
  if (count > LIMITS.matchups)
    throw new InputError(
      `this would take ${grouped(count)} matchups, more than the limit of ${grouped(LIMITS.matchups)}`,
    );

  const planned = plan.variants.map((variant) => gamesFor(plan, variant));
  const jobs = planned.flatMap(({ selfPlay, without, offers, meetings }) => [
    ...selfPlay,
    ...new Set(offers),
    ...without.flatMap((each) => [...each.values()]),
    ...meetings,
  ]);
  const tableNames = Object.keys(BALANCE_TABLES).filter(
    (name) => name !== "duels" || plan.game.unitTypes?.duels,
  ) as (keyof typeof BALANCE_TABLES)[];
  return {
    name: "balance",
    spares: /^fix/,
    files: tableNames.map((name) => `${name}.csv`),
    options: { thresholds },
    flags,
    async answer(session) {
      session.expect(jobs.reduce((sum, { to }) => sum + 2 * to, 0));
      const tallies = new Map((await session.playAll(jobs)).map((tally, i) => [jobs[i], tally]));
      const tallyOf = (job: Job): Tally => tallies.get(job) as Tally;
      const rerun = rerunOf(plan, "balance", flags);
      const judged = planned.map((own, i) => judgeVariant(plan, plan.variants[i], own, tallyOf, thresholds, rerun));
      const answers = judged.flatMap((each) => each.answers);
      const labels = ["variant", ...Object.keys(plan.variants[0].swept)];
      const tables = tableNames.map((name) => {
        const rows = judged.flatMap(({ rows }, i) =>
          rows[name].map((row) => ({ variant: plan.variants[i].name, ...plan.variants[i].swept, ...row })),
        );
        return tableOf(name, rows, rows.length > 0 ? undefined : [...labels, ...BALANCE_TABLES[name]]);
      });
      const legend =
        "Each agent played without each feature, against itself with it. The less it scores then, the more that feature is worth.";
      return {
        tables,
        answers: capped(answers, "balance"),
        verdicts: judged.flatMap(({ verdicts }) => verdicts),
        warnings: [],
        display: tables[0].rows.length > 0 ? [overview(tables[0], plan.variants.length > 1), legend] : [],
        details: { thresholds, judges: judged.map(({ judge }) => judge) },
        games: await exampleGames(
          session,
          planned.flatMap(({ selfPlay }) => selfPlay.map((job) => ({ job, tally: tallyOf(job) }))),
        ),
      };
    },
  };
}

function overview(balance: Table, withVariant: boolean): Table {
  const rows = rowsOf(balance).map((row) => ({
    ...(withVariant && { variant: row.variant }),
    agent: row.agent,
    feature: row.feature,
    "score without it": scoreWithInterval(intervalIn(row, "score_without")),
    verdict: `${row.verdict}${row.sure === "no" && row.verdict !== "inconclusive" ? " (not sure)" : ""}`,
  }));
  return tableOf("balance", rows);
}
