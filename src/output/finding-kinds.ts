/** The names of findings. They are public, in result.json and `--json`. */
export const FINDING_KINDS = [
  // Of any study.
  "no-evidence",
  "forfeits",
  "left-out-columns",
  "rules-note",
  "changed-lockfile",
  "more-findings",
  // Of `run` and `balance`.
  "matchup",
  "strongest-agent",
  "seats",
  "best-setting",
  "unit-verdict",
  "mechanic-verdict",
  "disagreement",
  // Of `gate`, `claims` and `compare`.
  "check",
  "gate",
  "claim",
  "rules-reading",
  "config-change",
  "figure-change",
  // Of any study that changes the unit table.
  "counters-changed",

  // Of the searches: `exploit`, `improve`, `levels` and `balance --fix`.
  "trick",
] as const;

export type FindingKind = (typeof FINDING_KINDS)[number];
