import type { Cell, Row } from "../../contract/table.js";
import { noVerdict, playMore } from "../../engine/answers.js";
import { type Doubt, doubtAbout, gamesToSettle, gravest, SMALL_GAIN } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { plainNumber, withInterval } from "../../output/numbers.js";
import { inPercent, pathInWords, seated, under, variantInWords } from "../../output/words.js";
import { rateOf } from "../../runner/tally/figures.js";
import { gamesOf } from "../../runner/tally/tally.js";
import { placeOf } from "../../stats/intervals.js";
import { zFor } from "../../stats/significance.js";
import type { PlayedMatchup } from "../../store/result.js";
import { counted, grouped, listOf } from "../../util/text.js";
import type { Contest, Standing } from "./sweep.js";

/** "counter weight 3 and block weight 1": an agent's own name is left out of its options. */
function settingInWords(swept: Row, agent: string): string {
  const parts = Object.entries(swept).map(
    ([dotted, value]) => `${pathInWords(dotted).replace(`${agent}'s `, "")} ${cellInWords(value)}`,
  );
  return listOf(parts);
}

const cellInWords = (value: Cell): string => (typeof value === "number" ? plainNumber(value) : String(value));

/** A few settings by their values alone. */
function settingsInWords(standings: readonly Standing[]): string {
  const names = standings.map(({ swept }) => Object.values(swept).map(cellInWords).join("/"));
  return listOf(names.length > 8 ? [...names.slice(0, 7), `${grouped(names.length - 7)} more`] : names);
}

/** Which setting is best, which can't be told from it, and which are clearly worse. */
export function contestAnswer({ family, agent, opponent, seat, standings }: Contest): Answer {
  const ranked = standings.toSorted((a, b) => a.behind.value - b.behind.value);
  const [[best], unclear, worse, doubtful] = (["best", "unclear", "worse", "no verdict"] as const).map((kind) =>
    ranked.filter(({ verdict }) => verdict === kind),
  );
  const { tally } = ranked[0].matchup;
  const who = seated(agent, tally.swapSeats, seat);
  const games = gamesOf(tally);
  if (!best) return noVerdict(family, `the settings of ${who} against ${opponent}`, doubtful[0].doubt as Doubt);
  const setting = settingInWords(best.swept, agent);
  const open = unclear.filter(({ behind }) => behind.high >= SMALL_GAIN);
  const isFlat = worse.length === 0 && unclear.length > 0;
  const headline = !isFlat
    ? `${who} ${open.length > 0 ? "did" : "does"} best against ${opponent} with ${setting}: it scores ${inPercent(best.score.value)}.`
    : `No setting is clearly best for ${who} against ${opponent}; it scored most, ${inPercent(best.score.value)}, with ${setting}.`;
  const axes = Object.keys(best.swept).map((dotted) => pathInWords(dotted).replace(`${agent}'s `, ""));
  const advice = [
    axes.length > 1 && unclear.length + worse.length > 0 && `Settings are written as ${axes.join("/")}.`,
    unclear.length > 0 &&
      `${open.length > 0 ? "Can't be told from it" : "About as good"}: ${settingsInWords(unclear)}.`,
    worse.length > 0 && `Clearly worse: ${settingsInWords(worse)}.`,
    doubtful.length > 0 && `No verdict, as ${doubtful[0].doubt?.reason}: ${settingsInWords(doubtful)}.`,
    open.length > 0 &&
      playMore(Math.max(2 * games, Math.min(...open.map(({ behind }) => gamesToSettle(behind, games))))),
  ];
  const last = [...unclear, ...worse].reduce((a, b) => (b.behind.value > a.behind.value ? b : a), best);
  const gap =
    last === best
      ? ""
      : ` The worst, ${settingInWords(last.swept, agent)}, is ${withInterval(last.behind)} behind it on the same luck.`;
  return {
    headline: under(family, headline),
    advice: advice.filter(Boolean).join(" ") || null,
    evidence: `The best of ${counted(standings.length, "setting")} scores ${withInterval(best.score)} over ${counted(games, "game")}. Picking the best flatters it a little.${gap}`,
    sure: open.length === 0,
  };
}

/** For an agent that plays itself all through a sweep: how far the seats' balance moves. */
export function seatRangeAnswer(matchups: readonly PlayedMatchup[]): Answer {
  const [{ agent, tally }] = matchups;
  const doubts = matchups.map((matchup) => doubtAbout(matchup.tally, "figure", matchup.distinctGames));
  const z = zFor(0.05 / matchups.length);
  const scores = matchups
    .filter((_, i) => !doubts[i])
    .map(({ variant, tally: own }) => ({ variant, ...rateOf(own, "first_seat_score", z) }))
    .sort((a, b) => Math.abs(a.value - 0.5) - Math.abs(b.value - 0.5));
  if (scores.length === 0) return noVerdict("default", `${agent} against itself`, gravest(doubts) as Doubt);
  const fairest = scores[0];
  const worst = scores[scores.length - 1];
  const games = gamesOf(tally);
  const isUneven = placeOf(worst, 0.5, 0.5) === "outside";
  const isEven = scores.every((score) => placeOf(score, 0.5 - SMALL_GAIN, 0.5 + SMALL_GAIN) === "within");
  const headline =
    isUneven && !isEven
      ? `When ${agent} plays itself, the seats are least even with ${variantInWords(worst.variant)}: seat 1 scores ${inPercent(worst.value)}.`
      : `When ${agent} plays itself, no setting ${isEven ? "gives" : "clearly gives"} a seat an edge.`;
  const evidence = `Seat 1 scores ${withInterval(worst)} with ${worst.variant}, and ${withInterval(fairest)} with ${fairest.variant}; ${counted(games, "game")} each. The intervals hold for all ${counted(scores.length, "setting")} together.`;
  const sure = isUneven || isEven;
  return { headline, advice: sure ? null : playMore(gamesToSettle(worst, games, 0.5)), evidence, sure };
}
