import { modulesOf } from "../games/registry.js";
import type { Job, JobResult } from "../runner/job.js";
import type { Tally } from "../runner/tally/tally.js";
import { listOf, variantPrefix } from "../util/text.js";
import { doubtInWords } from "./answers.js";
import { type Doubt, doubtAbout } from "./evidence.js";
import { Forfeits } from "./forfeits.js";

const REPEAT_SECONDS = 2;
const MOST_SUSPECTS = 8;
/** How the warning about a plug-in with luck of its own ends. */
export const UNREPEATABLE =
  "went otherwise when it was played again, so the same seed won't give the same figures; `sparring check` finds the cause";

/** What makes any study's games worthless, noticed as they go by. No study has to ask for it. */
export class Cautions {
  allowsRepeats = false;
  readonly forfeits = new Forfeits();
  private readonly doubts = new Map<string, { job: Job; doubt: Doubt }>();
  /** The first job of each set of plug-ins. */
  private readonly suspects = new Map<string, Job>();

  see(job: Job, tally: Tally): void {
    const doubt = doubtAbout(tally, "figure");
    const isWanted = doubt?.kind === "repeats" && this.allowsRepeats;
    if (doubt?.final && !isWanted && !this.doubts.has(doubt.kind)) this.doubts.set(doubt.kind, { job, doubt });
    this.forfeits.see(job.spec.names, job.spec.agents, tally);
    const modules = modulesOf(job.spec);
    if (
      modules.length > 0 &&
      job.to > job.from &&
      this.suspects.size < MOST_SUSPECTS &&
      !this.suspects.has(listOf(modules, "or"))
    )
      this.suspects.set(listOf(modules, "or"), job);
  }

  /** `play` runs errands. What `said` already warns of is left out. */
  async warnings(said: readonly string[], play: (jobs: readonly Job[]) => Promise<JobResult[]>): Promise<string[]> {
    const errand = { kind: "inspect", suspect: "play", seconds: REPEAT_SECONDS } as const;
    const results = await play(
      [...this.suspects.values()].map(({ spec, variant, from }) => ({ spec, variant, from, to: from + 1, errand })),
    );
    const unrepeatable = [...this.suspects.keys()].filter((_, i) => results[i].fault ?? results[i].inspection?.differs);
    return [
      ...unrepeatable.map((modules) => `a game with ${modules} ${UNREPEATABLE}`),
      ...[...this.doubts.values()]
        .filter(({ doubt }) => !said.some((warning) => warning.includes(doubt.cure)))
        .map(({ job, doubt }) => `${variantPrefix(job.variant)}${job.spec.names.join(" – ")}: ${doubtInWords(doubt)}`),
    ];
  }
}
