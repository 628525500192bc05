export const LANE_CHOICES = ["any", "held", "not-held", "threatened", "not-threatened", "untouched"] as const;

export type LaneChoice = (typeof LANE_CHOICES)[number];

export interface Step {
  readonly from: LaneChoice;
  readonly unit?: "least-useful" | "spare" | "any";
  readonly jump?: LaneChoice | "same" | "other";
  readonly convert?: boolean;
  readonly else?: Step;
}

export interface Procedure {
  readonly steps: readonly Step[];
  readonly deploy?: LaneChoice;
}

/** The four procedures of the design. */
export const DESIGN_PROCEDURES: Readonly<Record<string, Procedure>> = {
  "hold-one": {
    steps: [
      { from: "not-held", jump: "held", else: { from: "held", jump: "other" } },
      { unit: "any", from: "held", jump: "held", convert: true },
    ],
  },
  "hold-two": {
    steps: [{ from: "not-held", jump: "held", else: { from: "held", jump: "held", convert: true } }],
    deploy: "held",
  },
  "defend-one": {
    steps: [
      { from: "threatened", jump: "other", else: { from: "not-threatened", jump: "threatened" } },
      { from: "not-threatened", jump: "threatened" },
    ],
  },
  regroup: { steps: [{ from: "any", jump: "other" }] },
};

/** The design's dispatch table, by the numbers of held and threatened lanes. */
function designDispatch(held: number, threatened: number): string {
  if (held === 1 && threatened <= 1) return "hold-one";
  if (held >= 2 && threatened <= held) return "hold-two";
  if (held === 0 && threatened === 1) return "defend-one";
  return "regroup";
}

export type Dispatch = Readonly<Record<string, string>>;

export function dispatched(overrides: Dispatch, held: number, threatened: number): string {
  return overrides[`${held}-${threatened}`] ?? designDispatch(held, threatened);
}

/** Every [held, threatened] that this many lanes allow. */
export function situations(lanes: number): [number, number][] {
  const all: [number, number][] = [];
  for (let held = 0; held <= lanes; held++) for (let other = 0; held + other <= lanes; other++) all.push([held, other]);
  return all;
}

/** What an agent does where it has no value at this path of its options. */
export function impliedOption({ type }: { readonly type: string }, [option, row = ""]: readonly string[]): unknown {
  if (option === "noise") return 0;
  const [held, threatened] = row.split("-").map(Number);
  return type === "documented" && option === "dispatch" && threatened >= 0
    ? dispatched({}, held, threatened)
    : undefined;
}
