import type { Turns } from "../agents/script.js";
import type { Plan } from "../config/plan.js";
import { InputError, messageOf } from "../contract/errors.js";
import { executeStudy } from "../engine/execute.js";
import type { Study, Conclusion } from "../engine/study.js";
import { resultOf } from "../engine/write-results.js";
import type { AgentSpec } from "../match/spec.js";
import { keysOfStat } from "../output/words.js";
import { summaryOf } from "../report/report.js";
import { rowsIn } from "../report/sections/reading.js";
import { Pool } from "../runner/threads/pool.js";
import type { Result } from "../store/result.js";
import { storedPlanOf } from "../store/stored-plan.js";
import { exploitStudy, type ExploitDetails } from "../studies/exploit/exploit.js";
import { fixStudy } from "../studies/fix/fix.js";
import { improveStudy, type ImproveDetails } from "../studies/improve/improve.js";
import { levelsStudy, type LevelsDetails } from "../studies/levels/levels.js";
import { runStudy } from "../studies/run/run.js";
import { freeName } from "../studies/search/jobs.js";
import { type JsonObject, isObject, valueAt } from "../util/json.js";
import { counted } from "../util/text.js";
import { commandFor, findingView, plainPlan } from "./commands.js";
import { type Edit, withEdits } from "./draft.js";
import type { JobKind, JobRequest, JobView } from "./protocol.js";
import { Workspace } from "./workspace.js";

const SCRIPT_GAMES = 1000;

/** A study, the command that does the same, and what its result would change in the config. */
export interface JobPlan {
  readonly plan: Plan;
  readonly study: Study;
  readonly command: string;
  offer(conclusion: Conclusion): { words: string; edits: Edit[] } | undefined;
}

/** New agents, who meet `other` even where the config lists its matchups. */
export function adding({ config }: Plan, agents: JsonObject, other: string): Edit[] {
  const names = Object.keys(agents);
  const listed = Array.isArray(config.matchups)
    ? [{ path: ["matchups"], value: [...config.matchups, ...names.map((name) => [other, name])] }]
    : [];
  return [...names.map((name) => ({ path: ["agents", name], value: agents[name] })), ...listed];
}

/** Each option that differs, and within one that is a table, each entry. */
function changedOptions(agent: string, before: AgentSpec, after: Readonly<JsonObject>): Edit[] {
  return Object.entries(after).flatMap(([key, value]) => {
    const parts = isObject(value)
      ? Object.entries(value).map(([part, own]) => [[key, part], own] as const)
      : [[[key], value] as const];
    return parts
      .filter(([path, own]) => JSON.stringify(own) !== JSON.stringify(valueAt(before, path)))
      .map(([path, own]) => ({ path: ["agents", agent, ...path], value: own }));
  });
}

/** `turns` are those of the person's own game. */
export async function jobPlanOf(
  workspace: Workspace,
  agent: string,
  request: JobRequest,
  turns?: Turns,
): Promise<JobPlan> {
  const { kind, budget, lock = [], freeCounters, tricks, wins } = request;
  const { draft, file } = workspace;
  const plan = plainPlan(draft.plan);
  const { agents } = plan.config;
  const free = (name: string): string => freeName(name, Object.keys(agents));

  switch (kind) {
    case "fix":
      return {
        plan,
        study: await fixStudy(plan, { budget, lock, freeCounters }, draft.sheet),
        command: commandFor("balance", workspace, { fix: true, budget, freeCounters, lock }),
        offer(conclusion) {
          const edits = rowsIn(conclusion, "fixes").map((row) => ({
            path: ["rules", "units", String(row.unit), ...keysOfStat(String(row.stat))],
            value: row.new,
          }));
          const outcome = valueAt(conclusion.details, ["outcome"]);
          const words =
            outcome === "not fixed"
              ? "Try the nearest table, which isn't fair yet"
              : `Change ${counted(edits.length, "cell")}${outcome === "fairer" ? ", for a fairer table" : ""}`;
          return edits.length > 0 ? { words, edits } : undefined;
        },
      };
    case "exploit":
      return {
        plan,
        study: exploitStudy(plan, { agent, budget }),
        command: commandFor("exploit", workspace, { agent, budget }),
        offer({ details, texts = {} }) {
          const best = Object.values((JSON.parse(String(texts["tricks.json"])) as Plan["config"]).agents).at(-1);
          return (details as ExploitDetails).found
            ? { words: "Keep the trick as an opponent", edits: adding(plan, { [free("trick")]: best }, agent) }
            : undefined;
        },
      };
    case "improve":
      return {
        plan,
        study: await improveStudy(plan, { agent, budget, tricks }),
        command: commandFor("improve", workspace, { agent, budget, noTricks: tricks === false }),
        offer({ details }) {
          const { outcome, improved } = details as ImproveDetails;
          return outcome === "gain"
            ? { words: "Make these changes", edits: changedOptions(agent, agents[agent], improved) }
            : undefined;
        },
      };
    case "levels":
      return {
        plan,
        study: await levelsStudy(plan, { agent, budget, wins }),
        command: commandFor("levels", workspace, { agent, budget, wins: wins?.join() }),
        offer({ details }) {
          const levels = Object.entries((details as LevelsDetails).levels).map(
            ([name, level]) => [free(name), { ...level, like: agent }] as const,
          );
          return { words: "Add these levels", edits: adding(plan, Object.fromEntries(levels), agent) };
        },
      };
    case "script": {
      if (!turns?.length) throw new InputError("play at least one turn first");
      const name = free("my-plan");
      const edits = adding(plan, { [name]: { type: "script", turns } }, agent);
      const { plan: edited } = await withEdits(file, draft, edits);
      const own = { ...plainPlan(edited, SCRIPT_GAMES), matchups: [[agent, name] as const] };
      return {
        plan: own,
        study: runStudy(own),
        command: commandFor("run", workspace, { games: SCRIPT_GAMES }),
        offer: () => ({ words: "Keep my plan as an opponent", edits }),
      };
    }
  }
}

/** One job, from its start until it is accepted or dismissed. */
export class StudioJob {
  view: JobView;
  edits: readonly Edit[] = [];
  result: Result | undefined;
  private readonly stopper = new AbortController();

  constructor(
    kind: JobKind,
    private readonly agent: string,
    jobPlan: JobPlan,
    pool: Pool,
    private readonly onChange: () => void,
  ) {
    this.view = { kind, status: "running", command: jobPlan.command };
    this.run(jobPlan, pool).catch((error: unknown) =>
      this.show(this.stopper.signal.aborted ? { status: "stopped" } : { status: "failed", failure: messageOf(error) }),
    );
  }

  stop(): void {
    this.stopper.abort();
  }

  private async run({ plan, study, offer }: JobPlan, pool: Pool): Promise<void> {
    const conclusion = await executeStudy(plan, study, {
      pool,
      signal: this.stopper.signal,
      onProgress: (progress) => this.show({ progress }),
    });
    const offered = offer(conclusion);
    this.edits = offered?.edits ?? [];
    // A job writes no files for a command to go on from, so only a further job is offered.
    const next = conclusion.answers.map((answer) => findingView(answer, plan, this.agent).job).find(Boolean);
    const answers = conclusion.answers.map((answer) => ({ ...answer, next: null }));
    this.result = resultOf(study.name, storedPlanOf(plan), { ...conclusion, answers });
    const { findings, details } = summaryOf(this.result);
    const summary = this.view.kind === "script" ? findings : findings + details;
    this.show({ status: "done", summary, offer: offered?.words, next });
  }

  private show(news: Partial<JobView>): void {
    this.view = { ...this.view, ...news };
    this.onChange();
  }
}
