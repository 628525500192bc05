import { z } from "zod";
import type { Drawing, Layout, Scene } from "../contract/drawing.js";
import type { Row } from "../contract/table.js";
import type { Progress } from "../engine/options.js";
import type { Playbook } from "../games/lanes/tools/editor.js";

// What the page is sent. All of it is plain data, and every sentence in it is ready to show.

/** A rule or an option that a form can hold. */
export interface Field {
  readonly path: readonly string[];
  readonly label: string;
  readonly help?: string;
  readonly value: number | boolean | string | undefined;
  readonly kind: "number" | "flag" | "choice";
  /** Each is a value and its words. */
  readonly choices?: readonly (readonly [string, string])[];
  readonly min?: number;
  readonly max?: number;
  readonly isWhole?: boolean;
  /** Of a rule: whether the design states it, and whether it is among the few that matter most. */
  readonly origin?: "given" | "assumed";
  readonly isQuestion?: boolean;
}

export interface UnitsView {
  readonly names: readonly string[];
  readonly stats: readonly (readonly string[])[];
  /** For each unit and stat. Nothing where the sheet has no such cell. */
  readonly cells: readonly (readonly (number | null)[])[];
  readonly duels: readonly Row[];
  readonly sheet?: string;
}

export interface AgentView {
  readonly name: string;
  readonly type: string;
  readonly fields: readonly Field[];
  readonly playbook?: Playbook;
  readonly isPortable: boolean;
}

export interface ProjectView {
  readonly file: string;
  readonly rules: readonly Field[];
  readonly seats: number;
  readonly units?: UnitsView;
  readonly agents: readonly AgentView[];
  /** The one that the screens are about. */
  readonly agent: string;
  /** The file and that agent, as a command line takes them. */
  readonly words: { readonly file: string; readonly agent: string };
  readonly types: readonly string[];
  /** How the unit sheet was read, if there is one. */
  readonly reading: readonly string[];
  readonly notes: readonly string[];
  readonly isUnsaved: boolean;
  readonly canUndo: boolean;
  /** A file changed on disk while there were unsaved edits. */
  readonly isInConflict: boolean;
  /** Why the files on disk can't be used. */
  readonly trouble?: string;
}

/** How an agent does against one opponent, now and as saved. */
export interface Standing {
  readonly opponent: string;
  /** Losses, draws and wins, as shares. */
  readonly shares: readonly number[];
  readonly wins: string;
  readonly score: string;
  readonly saved?: { readonly wins: string; readonly change: string; readonly verdict: string };
}

/** A finding, with the job or else the command that follows its advice. */
export interface FindingView {
  readonly headline: string;
  readonly advice: string | null;
  readonly job?: JobRequest;
  readonly command?: string;
}

/** What is worked out by itself after every change. */
export interface LiveView {
  /** Rises with every change. */
  readonly version: number;
  readonly games: number;
  /** Whether those games were for all unit types together. */
  readonly isDealt?: boolean;
  readonly isDone: boolean;
  readonly command: string;
  readonly standings?: readonly Standing[];
  readonly verdicts?: Readonly<Record<string, Record<"verdict" | "tone", string>>>;
  readonly answers: readonly FindingView[];
  readonly failure?: string;
}

/** A job with its options, as the page asks for it. */
export const jobRequestSchema = z.strictObject({
  kind: z.enum(["fix", "exploit", "improve", "levels", "script"]),
  budget: z.number().optional(),
  lock: z.array(z.string()).max(200).optional(),
  freeCounters: z.boolean().optional(),
  tricks: z.boolean().optional(),
  wins: z.array(z.number()).optional(),
});
export type JobRequest = z.output<typeof jobRequestSchema>;
export type JobKind = JobRequest["kind"];

/** A longer study, which the user has asked for. */
export interface JobView {
  readonly kind: JobKind;
  readonly status: "running" | "done" | "stopped" | "failed";
  readonly progress?: Progress;
  readonly command: string;
  /** As HTML of the report's own. */
  readonly summary?: string;
  /** The job that its findings advise next. */
  readonly next?: JobRequest;
  /** What accepting it would do, if there is anything to accept. */
  readonly offer?: string;
  readonly failure?: string;
}

export interface PlayView {
  readonly opponent: string;
  readonly seat: number;
  readonly layout?: Layout;
  readonly scene?: Scene;
  readonly text: string;
  readonly score?: string;
  readonly moves: readonly (ReturnType<Drawing["place"]> & { readonly text: string })[];
  readonly news: readonly string[];
  /** Absent where the person plays alone. */
  readonly why?: string;
  readonly hint?: string;
  readonly ending?: string;
  readonly places: readonly string[];
  readonly canUndo: boolean;
}

export interface View {
  /** Absent until there is a game. */
  readonly project?: ProjectView;
  readonly live?: LiveView;
  readonly job?: JobView;
  readonly play?: PlayView;
}
