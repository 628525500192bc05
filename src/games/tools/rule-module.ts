import type { ZodType } from "zod";

/** A rule that may name a user's module: as its path, or as an object with that `type` and options. */
export interface RuleModule<Rules = unknown> {
  readonly key: string;
  /** The schema of the rules with this module's default export. Rules that it has parsed can be played. */
  schemaWith(exported: unknown, path: string): ZodType<Rules>;
  /** How the module breaks its contract, on how many inputs it was tried, and whether one gave two results. */
  audit(rules: Rules, isTimeUp: () => boolean): { breaches: string[]; tried: number; differs: boolean };
  /** What it was working on, from the numbers that it left in the heartbeat. */
  workInWords(rules: Rules, work: readonly number[]): string;
}
