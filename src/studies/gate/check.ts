import type { Plan } from "../../config/plan.js";
import { seatsUnder } from "../../config/seats.js";
import type { Variant } from "../../config/variants.js";
import { type Doubt, doubtAbout, enoughAfter, gravest, needsGames, type Question } from "../../engine/evidence.js";
import type { Session } from "../../engine/session.js";
import { pairsInCycle } from "../../match/seating.js";
import type { Matchup } from "../../match/spec.js";
import { evenPairs } from "../../match/start.js";
import type { Job } from "../../runner/job.js";
import { seatsIn } from "../../runner/tally/places.js";
import { EMPTY_TALLY, gamesOf, mergeTallies, type Tally } from "../../runner/tally/tally.js";
import type { Interval } from "../../stats/intervals.js";
import { grouped } from "../../util/text.js";
import type { FeatureVerdict } from "../balance/feature-verdicts.js";
import { matchupJob } from "../search/jobs.js";
import type { DealtTable } from "../worth/table.js";
import type { TypeVerdict } from "../worth/verdicts.js";
import type { Gauge } from "./gauges.js";

export type Verdict = "pass" | "fail" | "undecided";

/** What the games so far say. */
export interface Reading {
  readonly verdict: Verdict;
  readonly estimate: Interval;
  /** What is plotted as the test's path, and the bounds that decide it. */
  readonly statistic: Interval;
  readonly lowerBound?: number;
  readonly upperBound?: number;
  /** While undecided: about how many games in all would decide it four times in five, if that can be told. */
  readonly gamesNeeded?: number;
  /** Of a balance check that forbids each type. */
  readonly features?: readonly FeatureVerdict[];
  /** Of one whose types are dealt: the figure that decides it, and the types that fail it, the worst first. */
  readonly dealt?: { readonly table: DealtTable; readonly gauge: Gauge; readonly faults: readonly TypeVerdict[] };
  /** Why more games would decide nothing. */
  readonly doubt?: Doubt;
  /** What else a reader should know. */
  readonly note?: string;
}

/** A sequential test: it is shown the games so far, again and again, until it has a verdict. */
export type Judge<Evidence = Tally> = (evidence: Evidence) => Reading;

export interface Decision {
  readonly reading: Reading;
  readonly games: number;
  readonly path: readonly { readonly games: number; readonly reading: Reading }[];
  /** Why the games can carry no verdict. */
  readonly doubt?: Doubt;
  readonly warning?: string;
  /** Whether a baseline was measured and stored, rather than checked. */
  readonly isStored?: boolean;
  readonly played: readonly { readonly job: Job; readonly tally: Tally }[];
}

/** All that a check needs to play. */
export interface Context {
  readonly plan: Plan;
  readonly variant: Variant;
  readonly session: Session;
  readonly maxGames: number;
}

export const maxGamesFlags = (games: number): string[] => ["--set", `gate.maxGames=${games}`];

/** A gate's games are capped for a whole check, where other studies count them for each matchup. */
export function withGateCure(doubt: Doubt, played: Decision["played"]): Doubt {
  if (!needsGames(doubt)) return doubt;
  const [{ job, tally }] = played;
  const each = doubt.kind === "few" ? enoughAfter(gamesOf(tally)) : 2 * pairsInCycle(seatsIn(tally), job.spec);
  return curedBy(each * played.length, doubt);
}

export function curedBy(games: number, doubt: Doubt): Doubt {
  return { ...doubt, cure: `Allow at least ${grouped(games)} games for a check.`, flags: maxGamesFlags(games) };
}

export function jobFor({ plan, variant }: Context, names: Matchup): Job {
  return { ...matchupJob(plan, variant, names), collect: { examples: true } };
}

/**
 * The numbers of pairs after which a test looks. They are fixed, so the verdict doesn't depend on the workers.
 * At each look, every start and seating has had the same number: `cycle` pairs go through them all.
 */
export function* looks(maxPairs: number, cycle = 1): Generator<number> {
  const last = evenPairs(maxPairs, cycle);
  for (let pairs = 0; pairs < last;) {
    const step = Math.max(10, Math.floor(pairs / 40));
    pairs = Math.min(last, pairs + cycle * Math.ceil(step / cycle));
    yield pairs;
  }
}

/** Plays these matchups side by side, from each one's `from`, until the judge has a verdict or the games run out. */
export async function decide(
  { plan, variant, session, maxGames }: Context,
  jobs: readonly Job[],
  question: Question,
  judge: Judge<readonly Tally[]>,
): Promise<Decision> {
  const cycle = pairsInCycle(seatsUnder(plan.game, variant.settings), jobs[0].spec);
  function* stretches(): Generator<Job> {
    let done = 0;
    for (const pairs of looks(Math.max(1, Math.floor(maxGames / 2 / jobs.length)), cycle)) {
      for (const job of jobs) yield { ...job, from: job.from + done, to: job.from + pairs };
      done = pairs;
    }
  }
  const tallies = jobs.map(() => EMPTY_TALLY);
  const path: { games: number; reading: Reading }[] = [];
  let doubt: Doubt | undefined;
  let at = 0;
  for await (const stretch of session.play(stretches())) {
    tallies[at] = mergeTallies(tallies[at], stretch);
    if ((at = (at + 1) % jobs.length) !== 0) continue;
    doubt = gravest(tallies.map((tally) => doubtAbout(tally, question)));
    const judged = judge(tallies);
    doubt = gravest([judged.doubt, doubt]);
    const reading: Reading = doubt
      ? { ...judged, verdict: "undecided", gamesNeeded: undefined, note: undefined }
      : judged;
    path.push({ games: gamesOf(tallies[0]) * jobs.length, reading });
    if (doubt?.final || reading.verdict !== "undecided") break;
  }
  const played = jobs.map((job, i) => ({ job, tally: tallies[i] }));
  return { ...path[path.length - 1], path, doubt: doubt && withGateCure(doubt, played), played };
}
