import type { FindingView, JobRequest } from "./protocol.js";
import type { Answer } from "../output/answer.js";
import { parseArgs } from "node:util";
import { relative } from "node:path";
import type { Plan } from "../config/plan.js";
import { type Flags, flagsOf } from "../engine/answers.js";
import { settingsNamed } from "../engine/named-agent.js";
import { commandText } from "../output/safe-text.js";
import type { Workspace } from "./workspace.js";

/** The command line that gives a result, once the config is saved. */
export const commandFor = (command: string, { file, draft }: Workspace, flags: Flags = {}): string =>
  `npx ${commandText([command, relative(".", file), ...flagsOf(flags), ...plainFlags(draft.plan)])}`;

/** A plan with the config's own rules and agents alone, which writes no file. */
export function plainPlan(plan: Plan, games = plan.config.games): Plan {
  const output = { ...plan.config.output, gamesCsv: false, timeline: false };
  return {
    ...plan,
    config: { ...plan.config, games, records: false, variants: undefined, sweep: undefined, output },
    notes: [],
    words: [relative(".", plan.source.name), ...plainFlags(plan)],
    variants: [{ name: "default", family: "default", swept: {}, settings: settingsNamed(plan) }],
  };
}

/** What makes a command play that plan. */
export const plainFlags = ({ config }: Plan): string[] =>
  (["variants", "sweep"] as const).flatMap((key) => (config[key] ? ["--set", `${key}=null`] : []));

const JOB_FLAGS = {
  fix: { type: "boolean" },
  agent: { type: "string" },
  budget: { type: "string" },
  "free-counters": { type: "boolean" },
  "no-tricks": { type: "boolean" },
  wins: { type: "string" },
  // The names to lock follow it.
  lock: { type: "boolean" },
} as const;

/** The job that does what a command on this plan would, if the studio has one. */
function jobFor([command, ...words]: readonly string[], plan: Plan, agent?: string): JobRequest | undefined {
  const own = plan.words ?? [];
  if (own.some((word, i) => word !== words[i])) return undefined;
  const { values, positionals } = parseArgs({ args: words.slice(own.length), options: JOB_FLAGS, strict: false });
  const kind = values.fix ? "fix" : (["exploit", "improve", "levels"] as const).find((name) => name === command);
  const isKnown = Object.keys(values).every((flag) => flag in JOB_FLAGS) && (values.agent ?? agent) === agent;
  if (!kind || !isKnown) return undefined;
  return {
    kind,
    budget: values.budget ? Number(values.budget) : undefined,
    lock: positionals,
    freeCounters: values["free-counters"] === true,
    tricks: !values["no-tricks"],
    wins: values.wins ? String(values.wins).split(",").map(Number) : undefined,
  };
}

/** A finding's `next` becomes a button where the studio has that job, and else stays a command. */
export function findingView({ headline, advice, next }: Answer, plan: Plan, agent?: string): FindingView {
  const job = next ? jobFor(next, plan, agent) : undefined;
  return { headline, advice, job, command: next && !job ? `npx ${commandText(next)}` : undefined };
}
