/** The names of findings. They are public, in result.json and `--json`. */
export const FINDING_KINDS = [
  // Of any study.
  "no-evidence",

  // Of the searches: `exploit`, `improve`, `levels` and `balance --fix`.
  "trick",

  // Stored by a release whose findings had no kinds.
  "of-earlier-release",
] as const;

export type FindingKind = (typeof FINDING_KINDS)[number];
