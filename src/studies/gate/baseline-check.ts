import type { CheckOf } from "../../config/schema/gate.js";
import { rounded } from "../../contract/table.js";
import { firstFew, repeatsCaution } from "../../engine/cautions.js";
import { withInterval } from "../../output/numbers.js";
import { distinctGames, rateOf } from "../../runner/tally/figures.js";
import { gamesOf, mergeTallies } from "../../runner/tally/tally.js";
import { FEWEST_DISTINCT } from "../../stats/distinct.js";
import { differences } from "../../util/json.js";
import { counted } from "../../util/text.js";
import { type BaselineEntry, conditionsOf, digestOf } from "./baseline-file.js";
import { type Context, decide, type Decision, jobFor, type Reading } from "./check.js";
import { baselineJudge } from "./judges.js";

/** A change that shows in none of these games touches, with 95% confidence, fewer than 3 games in 1,000. */
const DIGEST_PAIRS = 500;

const UNCHANGED = { value: 0, low: 0, high: 0 };

const passed = (note: string): Reading => ({ verdict: "pass", estimate: UNCHANGED, statistic: UNCHANGED, note });

export async function checkBaseline(
  context: Context,
  check: CheckOf<"baseline">,
  stored: BaselineEntry,
): Promise<Decision> {
  const job = jobFor(context, [check.agent, check.opponent]);
  const changes = firstFew(differences(stored.conditions, conditionsOf(job.spec)), 6, "differences");
  const changed = changes.length > 0 ? [`differs from what was stored in ${changes.join("; ")}`] : [];

  const first = { ...job, spec: { ...job.spec, seed: stored.seed }, to: stored.digestGames / 2 };
  const [tally] = await context.session.playAll([first]);
  if (digestOf(tally) === stored.digest && distinctGames(tally) >= FEWEST_DISTINCT) {
    const reading = passed(
      [`the first ${counted(stored.digestGames, "game")} are the same as stored`, ...changed].join("; "),
    );
    return { reading, games: stored.digestGames, path: [], played: [{ job: first, tally }] };
  }

  const judge = baselineJudge(stored, check);
  const decision = await decide(context, [{ ...job, from: gamesOf(stored) / 2 }], ([now]) => judge(now));
  const note = [decision.reading.note ?? [], changed].flat().join("; ") || undefined;
  return { ...decision, reading: { ...decision.reading, note } };
}

/** Plays the games of a new baseline. Repeats are no baseline, so then there is no entry. */
export async function measureBaseline(
  context: Context,
  { agent, opponent }: CheckOf<"baseline">,
): Promise<{ decision: Decision; entry?: BaselineEntry }> {
  const pairs = Math.floor(context.maxGames / 2);
  const job = jobFor(context, [agent, opponent], 0, Math.min(pairs, DIGEST_PAIRS));
  const [first, rest] = await context.session.playAll([job, { ...job, from: job.to, to: pairs }]);
  const tally = mergeTallies(first, rest);
  const [games, score, { seed, swapSeats }] = [gamesOf(tally), rateOf(tally, "score"), job.spec];
  const repeats = repeatsCaution(distinctGames(tally), games);
  const reading: Reading = repeats
    ? { ...passed(repeats), verdict: "undecided" }
    : passed(`stored, with a score of ${withInterval(score)}`);
  const decision = { reading, games, path: [], repeats: repeats !== undefined, played: [{ job, tally }] };
  const entry: BaselineEntry = {
    variant: job.variant,
    agent,
    opponent,
    games,
    score: rounded(score.value) as number,
    pairs: [...tally.pairs],
    digest: digestOf(first),
    digestGames: gamesOf(first),
    seed,
    swapSeats,
    conditions: conditionsOf(job.spec),
  };
  return { decision, entry: repeats ? undefined : entry };
}
