// Whether a study goes by wins or by the margin. Its config or its game may say; or else self-play shows whether wins tell anything.
import { judgeByOf } from "../config/judge-by.js";
import { matchSpecOf } from "../config/match-specs.js";
import type { Plan } from "../config/plan.js";
import type { Variant } from "../config/variants.js";
import { seatsOf } from "../contract/game.js";
import { parsedRules } from "../games/registry.js";
import { FORFEIT } from "../match/outside.js";
import { FIRST_SEARCH_PAIR } from "../match/start.js";
import type { Answer } from "../output/answer.js";
import { columnInWords, inPercent, under } from "../output/words.js";
import { hasLuck, rateOf } from "../runner/tally/figures.js";
import { EMPTY_TALLY, gamesOf, mergeTallies, type Tally } from "../runner/tally/tally.js";
import { wilson } from "../stats/intervals.js";
import { groupsOf } from "../util/lists.js";
import { counted, someOf } from "../util/text.js";
import { finding } from "./answers.js";
import type { Session } from "./session.js";
import type { Judging } from "./study.js";

/** From this score of one seat on, wins say little. It lies below `SATURATED`, so that a few games don't miss such a seat. */
const DECIDES = 0.9;
/** A seat that surely scores this much needs no more games. */
const NEAR_ENOUGH = 0.85;
/** The pairs after which self-play is looked at. An even game mostly ends it at the first. */
const LOOKS = [6, 12, 25, 50, 100];
/** Self-play may take this share of a study's own games. With fewer pairs than these, it shows nothing. */
const MOST_SHARE = 0.2;
const FEWEST_PAIRS = 12;
/** Always the same, so that another `seed` doesn't change what a study goes by. */
export const SELF_PLAY_SEED = 1_618_033;

interface Decided {
  readonly seat: 1 | 2;
  readonly score: number;
  readonly games: number;
}

/** Nothing unless one seat wins nearly every game. */
async function decidingSeat(
  session: Session,
  plan: Plan,
  { name, settings }: Variant,
  agent: string,
  mostPairs: number,
): Promise<Decided | undefined> {
  if (seatsOf(plan.game, parsedRules(plan.game, settings.rules)) !== 2) return undefined;
  const spec = { ...matchSpecOf(plan, settings, [agent, agent]), seed: SELF_PLAY_SEED };
  let tally: Tally = EMPTY_TALLY;
  for (const look of LOOKS) {
    const from = FIRST_SEARCH_PAIR + gamesOf(tally) / 2;
    const to = FIRST_SEARCH_PAIR + Math.min(look, mostPairs);
    const played = await session.tryOut({ spec, variant: name, from, to });
    // If the study's own games fail too, they say why.
    if (!played || played.endings.some(({ reason }) => reason === FORFEIT)) return undefined;
    tally = mergeTallies(tally, played);
    const games = gamesOf(tally);
    const first = rateOf(tally, "first_seat_score").value;
    const score = Math.max(first, 1 - first);
    if (wilson(score, games, 3).high < DECIDES) return undefined;
    if (look < mostPairs && wilson(score, games).low < NEAR_ENOUGH) continue;
    // One game that is played over and over says nothing about the seats.
    return score >= DECIDES && hasLuck(tally) ? { seat: first > 0.5 ? 1 : 2, score, games } : undefined;
  }
  return undefined;
}

/** The first, the middle one and the last stand for a sweep. */
const samplesOf = (variants: readonly Variant[]): Variant[] => [
  ...new Set([0, variants.length >> 1, variants.length - 1].map((i) => variants[i])),
];

function switchAnswer(points: string, agent: string, found: readonly (Decided & { family: string })[]): Answer {
  const [{ family, seat, score, games }] = found;
  const lead = `the lead in ${columnInWords(points)}`;
  const families = found.map((each) => each.family);
  const headline =
    found.length > 1
      ? `Under ${counted(found.length, "variant")}, a seat wins nearly every game, so their findings go by ${lead}.`
      : under(family, `Seat ${seat} wins nearly every game, so the findings go by ${lead}, not by wins.`);
  const first = `hen ${agent} played itself beforehand, seat ${seat} scored ${inPercent(score)} over ${counted(games, "game")}.`;
  const evidence = found.length > 1 ? `These are ${someOf(families, 8)}. Under the first, w${first}` : `W${first}`;
  return finding("by-margin", headline, evidence, { advice: 'To go by wins all the same, set "judgeBy" to "wins".' });
}

/** Tells the session which variants go by the margin. Returns a finding if nobody asked for that. */
export async function settleMeasure(session: Session, plan: Plan, judging?: Judging): Promise<Answer[]> {
  const { points } = plan.game;
  const asked = judgeByOf(plan);
  if (!judging || points === undefined || asked === "wins") return [];
  if (asked === "margin") session.goByMargin(points, judging.variants);
  if (asked === "margin" || !judging.selfPlay) return [];
  const { agent, games, isPooled } = judging.selfPlay;
  // Those that are compared with each other must go by the same.
  const groups = groupsOf(judging.variants, ({ family }) => (isPooled ? "default" : family));
  const samples = groups.map(([, variants]) => samplesOf(variants));
  const mostPairs = Math.min(Math.max(...LOOKS), Math.floor((MOST_SHARE * games) / 2 / samples.flat().length));
  if (mostPairs < FEWEST_PAIRS) return [];
  const found: (Decided & { family: string })[] = [];
  for (const [i, [family, variants]] of groups.entries()) {
    let decided: Decided | undefined;
    for (const sample of samples[i]) {
      decided = await decidingSeat(session, plan, sample, agent, mostPairs);
      if (!decided) break;
    }
    if (!decided) continue;
    session.goByMargin(points, variants);
    found.push({ ...decided, family });
  }
  return found.length > 0 ? [switchAnswer(points, agent, found)] : [];
}
