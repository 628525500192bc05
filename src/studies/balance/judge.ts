// A type gets one verdict, by one agent. What other agents find is a footnote.
import type { Plan } from "../../config/plan.js";
import { isSheetFile } from "../../config/sheet-config.js";
import { finding } from "../../engine/answers.js";
import { amongTests, type Doubt, doubtAbout } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { under } from "../../output/words.js";
import type { Job } from "../../runner/job.js";
import { judgedBy } from "../../runner/tally/measure.js";
import type { Tally } from "../../runner/tally/tally.js";
import { Z95 } from "../../stats/intervals.js";
import { knownAgent } from "../search/options.js";

/** It follows from the config alone, and so never changes by itself. */
export function judgeOf({ config, source }: Plan, named: string | undefined): string {
  if (named !== undefined) return knownAgent(config, named, "--agent");
  const names = Object.keys(config.agents);
  if (isSheetFile(source.name) && names.includes("greedy")) return "greedy";
  return names.find((name) => config.agents[name].type !== "random") ?? names[0];
}

/** The agents that surely beat the judge, by the meetings of each two. */
export function strongerThan(judge: string, meetings: readonly Job[], tallyOf: (job: Job) => Tally): string[] {
  const own = meetings.filter(({ spec }) => spec.names.includes(judge));
  return own.flatMap((job) => {
    const other = job.spec.names[0] === judge ? 1 : 0;
    const measure = judgedBy([tallyOf(job)]);
    const isBeaten = amongTests(measure.of(tallyOf(job), Z95, other), own.length).low > measure.even;
    return isBeaten && !doubtAbout(tallyOf(job), "strength") ? job.spec.names[other] : [];
  });
}

interface Said {
  readonly verdict: string;
  readonly sure: boolean;
}

/** Of another agent than the judge. */
export interface Opinion extends Said {
  readonly agent: string;
  readonly isStronger: boolean;
}

const differing = ({ verdict }: Said, opinions: readonly Opinion[]): Opinion[] =>
  verdict === "inconclusive" ? [] : opinions.filter((other) => other.sure && other.verdict !== verdict);

/** Why the judge's verdict can't be sure, if a stronger agent surely finds otherwise. */
export function objectionTo(own: Said, opinions: readonly Opinion[]): Doubt | undefined {
  const { agent, verdict } = differing(own, opinions).find(({ isStronger }) => isStronger) ?? {};
  if (agent === undefined) return undefined;
  return {
    kind: "unfit",
    reason: `${agent} plays better, and its verdict is “${verdict}”`,
    evidence: "",
    cure: `Go by ${agent} if your players are as good.`,
    flags: ["--agent", agent],
    final: true,
  };
}

export function disagreementAnswers(
  variant: string,
  subject: string,
  own: Said & { readonly agent: string },
  opinions: readonly Opinion[],
): Answer[] {
  const others = differing(own, opinions);
  if (others.length === 0) return [];
  const headline = `The agents disagree on ${subject}: the verdict of ${own.agent} is “${own.verdict}”.`;
  const evidence = others
    .map(
      ({ agent, verdict, isStronger }) =>
        `For ${agent}${isStronger ? ", which plays better," : ""} it is “${verdict}”.`,
    )
    .join(" ");
  const advice = `The findings go by ${own.agent}. Go by another only if your players are more like it.`;
  return [finding("disagreement", under(variant, headline), evidence, { advice })];
}
