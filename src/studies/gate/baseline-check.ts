import type { CheckOf } from "../../config/schema/gate.js";
import { seatsUnder } from "../../config/seats.js";
import { rounded } from "../../contract/table.js";
import { firstFew } from "../../engine/answers.js";
import { doubtAbout, doubtAboutStarts } from "../../engine/evidence.js";
import { pairsInCycle } from "../../match/seating.js";
import { countStarts, evenPairs } from "../../match/start.js";
import { scoreInWords, scoreWithInterval } from "../../output/words.js";
import { rateOf } from "../../runner/tally/figures.js";
import { gamesOf, mergeTallies, type Tally } from "../../runner/tally/tally.js";
import { ZERO } from "../../stats/intervals.js";
import { differences } from "../../util/json.js";
import { counted } from "../../util/text.js";
import { type BaselineEntry, conditionsOf, digestOf, MOST_DIGEST_GAMES } from "./baseline-file.js";
import { type Context, decide, type Decision, jobFor, type Reading, withGateCure } from "./check.js";
import { baselineJudge, catchesNothing } from "./judges.js";

/** A change that shows in none of these games touches, with 95% confidence, fewer than 3 games in 1,000. */
const DIGEST_PAIRS = 500;

const seatsOfCheck = ({ plan, variant }: Context): number => seatsUnder(plan.game, variant.settings);

const passed = (note: string): Reading => ({ verdict: "pass", estimate: ZERO, statistic: ZERO, note });

function warningFor(stored: Pick<Tally, "pairs" | "swapSeats">, check: CheckOf<"baseline">): string | undefined {
  if (!catchesNothing(stored, check)) return undefined;
  const score = scoreInWords(rateOf(stored, "score").value);
  return `this baseline can catch nothing: a score of ${score} over ${counted(gamesOf(stored), "game")} is too low or too uncertain to fall; choose a weaker opponent, or store more games`;
}

export async function checkBaseline(
  context: Context,
  check: CheckOf<"baseline">,
  stored: BaselineEntry,
): Promise<Decision> {
  const job = jobFor(context, [check.agent, check.opponent]);
  const changes = firstFew(
    differences(stored.conditions, conditionsOf(job.spec, seatsOfCheck(context))),
    6,
    "differences",
  );
  const changed = changes.length > 0 ? [`differs from what was stored in ${changes.join("; ")}`] : [];

  const first = { ...job, spec: { ...job.spec, seed: stored.seed }, to: stored.digestGames / 2 };
  const [tally] = await context.session.playAll([first]);
  const warning = warningFor(stored, check);
  // The same games are the same however their starts are weighed, as long as each was reached.
  const isEvidence =
    first.to >= countStarts(job.spec.starts) && !doubtAbout({ ...tally, startsInTurn: undefined }, "figure");
  if (digestOf(tally) === stored.digest && isEvidence) {
    const reading = passed(
      [`the first ${counted(stored.digestGames, "game")} are the same as stored`, ...changed].join("; "),
    );
    return { reading, games: stored.digestGames, path: [], warning, played: [{ job: first, tally }] };
  }

  const uneven = doubtAboutStarts({ ...stored, startsInTurn: countStarts(job.spec.starts) });
  if (uneven) {
    const reason = `in the stored games, ${uneven.reason}`;
    const doubt = { ...uneven, reason, cure: "Store the baseline anew.", flags: ["--update"], final: true };
    const reading: Reading = { ...passed("nothing was compared"), verdict: "undecided" };
    return { reading, games: stored.digestGames, path: [], doubt, played: [{ job: first, tally }] };
  }

  const judge = baselineJudge(stored, check);
  const decision = await decide(context, [{ ...job, from: gamesOf(stored) / 2 }], "strength", ([now]) => judge(now));
  const note = [decision.reading.note ?? [], changed].flat().join("; ") || undefined;
  return { ...decision, warning, reading: { ...decision.reading, note } };
}

/** Plays the games of a new baseline. Where they are no evidence, there is no entry. */
export async function measureBaseline(
  context: Context,
  check: CheckOf<"baseline">,
): Promise<{ decision: Decision; entry?: BaselineEntry }> {
  const { agent, opponent } = check;
  const matchup = jobFor(context, [agent, opponent]);
  const seats = seatsOfCheck(context);
  const cycle = pairsInCycle(seats, matchup.spec);
  const pairs = evenPairs(Math.floor(context.maxGames / 2), cycle);
  const job = { ...matchup, to: Math.min(pairs, MOST_DIGEST_GAMES / 2, cycle * Math.ceil(DIGEST_PAIRS / cycle)) };
  const [first, rest] = await context.session.playAll([job, { ...job, from: job.to, to: pairs }]);
  const tally = mergeTallies(first, rest);
  const games = gamesOf(tally);
  const score = rateOf(tally, "score");
  const { seed, swapSeats } = job.spec;
  const doubt = doubtAbout(tally, "strength");
  const played = [{ job, tally }];
  if (doubt) {
    const reading: Reading = { ...passed("nothing was stored"), verdict: "undecided" };
    return { decision: { reading, games, path: [], doubt: withGateCure(doubt, played), played } };
  }
  const reading = passed(`stored, with a score of ${scoreWithInterval(score)}`);
  const decision = { reading, games, path: [], isStored: true, warning: warningFor(tally, check), played };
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
    conditions: conditionsOf(job.spec, seats),
  };
  return { decision, entry };
}
