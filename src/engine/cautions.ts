import { modulesOf, ruleModuleIn } from "../games/registry.js";
import { playersOf } from "../match/spec.js";
import type { Job, JobResult } from "../runner/job.js";
import type { Tally } from "../runner/tally/tally.js";
import { listOf, variantPrefix } from "../util/text.js";
import { doubtInWords } from "./answers.js";
import { type Doubt, doubtAbout } from "./evidence.js";
import { Forfeits } from "./forfeits.js";

const REPEAT_SECONDS = 2;
const REPEAT_PAIRS = 10;
const MOST_SUSPECTS = 8;
const UNREPEATABLE =
  "went otherwise when it was played again, so the same seed won't give the same figures; sparring check finds the cause";

/** The jobs that show whether a job's games can be repeated. */
function repeatsOf({ spec, variant, from, to }: Job): Job[] {
  // A game remembers what a module of its rules answered, so playing it again wouldn't ask that module.
  const suspects = ruleModuleIn(spec.game, spec.rules) ? (["play", "game"] as const) : (["play"] as const);
  const games = { spec, variant, from, to: Math.min(to, from + REPEAT_PAIRS) };
  return suspects.map((suspect) => ({ ...games, examination: { kind: "inspect", suspect, seconds: REPEAT_SECONDS } }));
}

const isReplay = ({ examination }: Job): boolean => examination?.kind === "inspect" && examination.suspect === "play";

/** What makes any study's games worthless, noticed as they go by. No study has to ask for it. */
export class Cautions {
  /** On for a study that looks for a line, and so wants its games to repeat. */
  allowsRepeats = false;
  /** Off for a study that warns of each doubtful matchup itself. */
  warnsOfDoubts = true;
  readonly forfeits = new Forfeits();
  private readonly doubts = new Map<string, { job: Job; doubt: Doubt }>();
  /** The first job of each set of plug-ins. */
  private readonly suspects = new Map<string, Job>();

  see(job: Job, tally: Tally): void {
    const doubt = doubtAbout(tally, "figure");
    const isExcused = !this.warnsOfDoubts || (doubt?.kind === "repeats" && this.allowsRepeats);
    // A broken ban spoils only the verdict on its feature, which says so itself.
    if (doubt?.final && !isExcused && doubt.kind !== "ban" && !this.doubts.has(doubt.kind))
      this.doubts.set(doubt.kind, { job, doubt });
    const { names, agents } = playersOf(job.spec);
    this.forfeits.see(names, agents, tally);
    const modules = listOf(modulesOf(job.spec), "or");
    if (modules && job.to > job.from && this.suspects.size < MOST_SUSPECTS && !this.suspects.has(modules))
      this.suspects.set(modules, job);
  }

  /** `play` runs jobs whose games aren't counted. */
  async warnings(play: (jobs: readonly Job[]) => Promise<JobResult[]>): Promise<string[]> {
    const repeats = [...this.suspects].flatMap(([modules, job]) =>
      repeatsOf(job).map((each) => ({ modules, job: each })),
    );
    const results = await play(repeats.map(({ job }) => job));
    // A module of the rules is also tried on made-up positions, where a fault says nothing about these games.
    const differing = repeats.filter(
      ({ job }, i) => results[i].inspection?.differs ?? (results[i].fault && isReplay(job)),
    );
    const unrepeatable = [...new Set(differing.map(({ modules }) => modules))];
    return [
      ...unrepeatable.map((modules) => `a game with ${modules} ${UNREPEATABLE}`),
      ...[...this.doubts.values()].map(
        ({ job, doubt }) => `${variantPrefix(job.variant)}${job.spec.names.join(" – ")}: ${doubtInWords(doubt)}`,
      ),
    ];
  }
}
