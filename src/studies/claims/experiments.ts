import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import type { Seat } from "../../contract/state.js";
import { doubtAbout } from "../../engine/evidence.js";
import type { Session } from "../../engine/session.js";
import type { Arm, Claim, Trial } from "../../games/lanes/tools/claim-types.js";
import type { AgentSpec } from "../../match/spec.js";
import { countStarts } from "../../match/start.js";
import type { Job } from "../../runner/job.js";
import { judgedBy } from "../../runner/tally/measure.js";
import { EMPTY_TALLY, gamesOf, mergeTallies, type Tally } from "../../runner/tally/tally.js";
import { jobOf, opposite, seatAgainst } from "../search/jobs.js";
import { type Look, looksUpTo } from "./looks.js";
import { type Evidence, isSettled, measured } from "./verdicts.js";

/** The agents of a claims study under one variant. */
export interface Lineup {
  readonly variant: Variant;
  readonly subjectName: string;
  readonly subject: AgentSpec;
  readonly opponents: ReadonlyMap<string, AgentSpec>;
}

interface Experiment {
  readonly claim: Claim;
  readonly trial: Trial;
  readonly opponent: string;
  /** The seat of the agent whose results count. */
  readonly seat: Seat;
  readonly treated: Job;
  readonly control: Job;
  readonly looks: readonly Look[];
}

/** The trials of all claims under one variant. Arms that play the same games are played once. */
export class Experiments {
  private readonly jobs = new Map<string, Job>();
  private readonly all: Experiment[];

  constructor(
    private readonly plan: Plan,
    private readonly lineup: Lineup,
    claims: readonly Claim[],
  ) {
    const { games, swapSeats } = plan.config;
    const starts = countStarts(plan.config.start);
    this.all = claims.flatMap((claim) => {
      const trials = claim.trials(lineup.subject, lineup.variant.settings.rules);
      const pairs = Math.min(games / 2, Math.max(starts, Math.ceil((games / 2) * (claim.share ?? 1))));
      const early = trials
        .map(({ measure }) => (typeof measure === "object" ? measure.afterTurns : undefined))
        .find(Boolean);
      return trials.flatMap((trial) => {
        const opponents = trial.control.opponent
          ? new Map([[trial.control.agent.type, lineup.subject]])
          : lineup.opponents;
        return [...opponents].map(([opponent, spec]) => {
          // The AI sits where the config puts it, also where it is the opponent in a trial.
          const own = seatAgainst(plan, lineup.subjectName, opponent);
          const seat = trial.control.opponent ? opposite(own, swapSeats) : own;
          const [control, treated] = [trial.control, trial.treated].map((arm) =>
            this.jobFor(arm, arm.opponent ? lineup.subjectName : opponent, spec, seat, pairs, early),
          );
          return { claim, trial, opponent, seat, treated, control, looks: looksUpTo(pairs, starts) };
        });
      });
    });
  }

  private jobFor(
    { agent, opponent }: Arm,
    opponentName: string,
    usual: AgentSpec,
    seat: Seat,
    pairs: number,
    early?: number,
  ): Job {
    const { variant, subject, subjectName } = this.lineup;
    // The names differ even in a mirror match, so that every arm deals its luck in the same way.
    const name =
      agent === subject
        ? `${subjectName} as it is`
        : agent.type === subject.type
          ? `${subjectName} changed`
          : `the ${agent.type}`;
    const job: Job = {
      ...jobOf(this.plan, variant, [name, agent], [opponentName, opponent ?? usual], seat),
      to: pairs,
      collect: { byPair: true, early, examples: agent === subject, ledgers: agent === subject },
    };
    const key = JSON.stringify(job);
    if (!this.jobs.has(key)) this.jobs.set(key, job);
    return this.jobs.get(key) as Job;
  }

  /** If no experiment is dropped. */
  get games(): number {
    return [...this.jobs.values()].reduce((sum, { to }) => sum + 2 * to, 0);
  }

  /** Plays each experiment until it is settled. Returns what each showed, and the games of the AI as it is. */
  async play(
    session: Session,
    negligible: number,
  ): Promise<{ evidence: (Evidence & { claim: Claim })[]; unchanged: { job: Job; tally: Tally }[] }> {
    const tallies = new Map([...this.jobs.values()].map((job) => [job, EMPTY_TALLY]));
    const tallyOf = (job: Job): Tally => tallies.get(job) as Tally;
    const found = new Map<Experiment, Evidence>();
    let open = this.all;
    for (let round = 0; open.length > 0; round++) {
      const wanted = new Map(
        open.flatMap(({ control, treated, looks }) =>
          [control, treated].map((job) => [job, looks[round].pairs] as const),
        ),
      );
      const stretches = await session.playAll(
        [...wanted].map(([job, to]) => ({ ...job, from: gamesOf(tallyOf(job)) / 2, to })),
      );
      [...wanted.keys()].forEach((job, i) => tallies.set(job, mergeTallies(tallyOf(job), stretches[i])));
      for (const each of open)
        found.set(each, this.evidenceOf(each, tallyOf(each.control), tallyOf(each.treated), round));
      open = open.filter(
        (each) => round + 1 < each.looks.length && !isSettled(each.claim, found.get(each) as Evidence, negligible),
      );
    }
    const evidence = [...found].map(([{ claim, trial, seat, control }, own]) => ({
      ...own,
      claim,
      shareOfTurns: trial.part?.shareOfTurns(tallyOf(control).ledgers[seat]),
    }));
    const unchanged = [...tallies]
      .filter(([{ collect }]) => collect?.examples)
      .map(([job, tally]) => ({ job, tally: { ...tally, byPair: undefined } }));
    return { evidence, unchanged };
  }

  private evidenceOf(
    { claim, trial, opponent, seat, looks, ...arms }: Experiment,
    control: Tally,
    treated: Tally,
    round: number,
  ): Evidence {
    const measure = judgedBy([control]);
    const series = !trial.measure ? measure.series : trial.measure === "margin" ? "margin" : "early_margin";
    const tests = this.all.filter(
      (other) => other.claim === claim && other.opponent === opponent && !other.trial.aside,
    ).length;
    const ownSide = (value: number): number => (seat === 0 ? value : series === "score" ? 1 - value : -value);
    const [before, after] = [control, treated].map(({ byPair }) => (byPair?.[series] ?? []).map(ownSide));
    const plain = arms.treated.collect?.examples ? treated : control;
    return {
      trial,
      opponent,
      ...measured(trial, before, after, looks[round], Math.max(1, tests), measure),
      measure,
      isMoot: control.sketch === treated.sketch,
      // A lead in points shows a difference even where the seat decides who wins.
      doubt: [doubtAbout(plain, "worth")].find((doubt) => !trial.measure || doubt?.kind !== "seat"),
    };
  }
}
