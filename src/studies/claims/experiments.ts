import { matchSpecOf } from "../../config/match-specs.js";
import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import { doubtAbout } from "../../engine/cautions.js";
import type { Session } from "../../engine/session.js";
import type { Arm, Claim, Trial } from "../../games/tools/claims.js";
import type { AgentSpec } from "../../match/spec.js";
import type { Job } from "../../runner/job.js";
import { estimate } from "../../runner/tally/figures.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { pairedDifference } from "../../stats/intervals.js";
import type { Evidence } from "./verdicts.js";

/** The agents of a claims study under one variant. */
export interface Cast {
  readonly variant: Variant;
  readonly subjectName: string;
  readonly subject: AgentSpec;
  readonly opponents: ReadonlyMap<string, AgentSpec>;
}

interface Experiment {
  readonly claim: Claim;
  readonly trial: Trial;
  readonly opponent: string;
  readonly treated: Job;
  readonly control: Job;
}

/** The trials of all claims under one variant. Arms that play the same games are played once. */
export class Experiments {
  private readonly jobs = new Map<string, Job>();
  private readonly all: Experiment[];

  constructor(
    private readonly plan: Plan,
    private readonly cast: Cast,
    claims: readonly Claim[],
  ) {
    this.all = claims.flatMap((claim) => {
      const trials = claim.trials(cast.subject, cast.variant.settings.rules);
      const pairs = Math.ceil((plan.config.games / 2) * (claim.share ?? 1));
      const early = trials
        .map(({ measure }) => (typeof measure === "object" ? measure.afterTurns : undefined))
        .find(Boolean);
      return trials.flatMap((trial) => {
        const opponents = trial.control.opponent ? new Map([[trial.control.agent.type, cast.subject]]) : cast.opponents;
        return [...opponents].map(([opponent, spec]) => {
          const [control, treated] = [trial.control, trial.treated].map((arm) =>
            this.jobFor(arm, arm.opponent ? cast.subjectName : opponent, spec, pairs, early),
          );
          return { claim, trial, opponent, treated, control };
        });
      });
    });
  }

  private jobFor({ agent, opponent }: Arm, opponentName: string, usual: AgentSpec, pairs: number, early?: number): Job {
    const { variant, subject, subjectName } = this.cast;
    // The names differ even in a mirror match, so that every arm deals its luck in the same way.
    const name =
      agent === subject
        ? `${subjectName} as it is`
        : agent.type === subject.type
          ? `${subjectName} changed`
          : `the ${agent.type}`;
    const agents = { [name]: agent, [opponentName]: opponent ?? usual };
    const spec = matchSpecOf(this.plan, { ...variant.settings, agents }, [name, opponentName]);
    const job: Job = {
      spec,
      variant: variant.name,
      from: 0,
      to: pairs,
      collect: { byPair: true, early, examples: agent === subject, ledgers: agent === subject },
    };
    const key = JSON.stringify(job);
    if (!this.jobs.has(key)) this.jobs.set(key, job);
    return this.jobs.get(key) as Job;
  }

  get games(): number {
    return [...this.jobs.values()].reduce((sum, { to }) => sum + 2 * to, 0);
  }

  /** Returns each claim's evidence by opponent, and the games of the AI as it is. */
  async play(
    session: Session,
  ): Promise<{ evidence: Map<Claim, Map<string, Evidence[]>>; unchanged: { job: Job; tally: Tally }[] }> {
    const jobs = [...this.jobs.values()];
    const tallies = new Map((await session.playAll(jobs)).map((tally, i) => [jobs[i], tally]));
    const evidence = new Map<Claim, Map<string, Evidence[]>>();
    for (const { claim, trial, opponent, ...arms } of this.all) {
      const [control, treated] = [arms.control, arms.treated].map((job) => tallies.get(job) as Tally);
      const series = !trial.measure ? "score" : trial.measure === "margin" ? "margin" : "early_margin";
      const mean = (tally: Tally): number => estimate(tally, series === "score" ? series : `${series}_mean`).value;
      const byOpponent = evidence.get(claim) ?? new Map<string, Evidence[]>();
      evidence.set(claim, byOpponent);
      byOpponent.set(opponent, [
        ...(byOpponent.get(opponent) ?? []),
        {
          trial,
          opponent,
          games: gamesOf(treated),
          treated: mean(treated),
          control: mean(control),
          effect: pairedDifference(control.byPair?.[series] ?? [], treated.byPair?.[series] ?? [], 1),
          shareOfTurns: trial.part?.shareOfTurns(control.ledgers[0]),
          doubt: doubtAbout(arms.treated.collect?.examples ? treated : control),
        },
      ]);
    }
    const unchanged = jobs
      .filter(({ collect }) => collect?.examples)
      .map((job) => ({ job, tally: { ...(tallies.get(job) as Tally), byPair: undefined } }));
    return { evidence, unchanged };
  }
}
