import type { AgentSpec } from "../../../match/spec.js";

/** One side of an experiment. */
export interface Arm {
  readonly agent: AgentSpec;
  /** Absent: each of the study's opponents in turn. */
  readonly opponent?: AgentSpec;
}

/** An experiment: its effect is what `treated` achieves minus what `control` does, on the same luck. */
export interface Trial {
  /** What differs, in words that no spreadsheet takes for a date. */
  readonly change: string;
  /** What to tell the designer if the change is a gain. */
  readonly advice?: string;
  readonly treated: Arm;
  readonly control: Arm;
  /** Default: the score. */
  readonly measure?: "margin" | { readonly name: string; readonly afterTurns: number };
  /** Shown for context, with no say in the verdict. */
  readonly aside?: boolean;
  /** The part of the design that it tests, of which the verdict names each that could be bettered. */
  readonly part?: { readonly name: string; shareOfTurns(counts: readonly number[]): number };
}

export interface Claim {
  readonly statement: string;
  /** The statement within a sentence, in a few words. */
  readonly gist: string;
  /** What to do if it fails and no change that was tried is a gain. */
  readonly otherwise: string;
  /** It holds if the effects are all negligible, if the effect is positive, or if none is. */
  readonly holdsIf: "negligible" | "positive" | "none positive";
  /** Slow agents play this share of the games. */
  readonly share?: number;
  /** `subject` is the AI under test, with all its options filled in. */
  trials(subject: AgentSpec, rules: unknown): Trial[];
}

/** What a game's design says about its AI. */
export interface DesignClaims {
  /** The agent type that they are about, and the types that they are tried against. */
  readonly subject: string;
  readonly opponents: readonly string[];
  /** The assumptions to try them under when there is no config. */
  readonly variants: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  /** What each of those is, in a line. */
  readonly readings: Readonly<Record<string, string>>;
  readonly claims: readonly Claim[];
}
