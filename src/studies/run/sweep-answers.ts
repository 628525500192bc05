import type { Cell, Row } from "../../contract/table.js";
import { finding, moreGames, NO_ADVICE, noVerdict, type Rerun, sentences } from "../../engine/answers.js";
import { type Doubt, doubtAbout, gamesToSettle, gravest, isSmall, SMALL_GAIN } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { plainNumber } from "../../output/numbers.js";
import { pathInWords, seated, under, variantInWords } from "../../output/words.js";
import { seatsJudgedBy, WINS } from "../../runner/tally/measure.js";
import { gamesOf } from "../../runner/tally/tally.js";
import { placeOf } from "../../stats/intervals.js";
import { zFor } from "../../stats/significance.js";
import type { PlayedMatchup } from "../../store/result.js";
import { counted, listOf, someOf } from "../../util/text.js";
import type { Contest, Standing } from "./sweep.js";

/** Every setting must settle, and how far two of them move together is only roughly known from few games. */
const SWEEP_MARGIN = 1.4;

/** "counter weight 3 and block weight 1": an agent's own name is left out of its options. */
function settingInWords(swept: Row, agent: string): string {
  const parts = Object.entries(swept).map(([dotted, value]) => `${pathInWords(dotted, agent)} ${cellInWords(value)}`);
  return listOf(parts);
}

const cellInWords = (value: Cell): string => (typeof value === "number" ? plainNumber(value) : String(value));

/** A few settings by their values alone. */
function settingsInWords(standings: readonly Standing[]): string {
  const names = standings.map(({ swept }) => Object.values(swept).map(cellInWords).join("/"));
  return someOf(names, 7);
}

/** Which setting is best, which can't be told from it, and which are clearly worse. */
export function contestAnswer({ family, agent, opponent, seat, measure, standings }: Contest, rerun: Rerun): Answer {
  const { words } = measure;
  const ranked = standings.toSorted((a, b) => a.behind.value - b.behind.value);
  const judged = (kind: Standing["verdict"]): Standing[] => ranked.filter(({ verdict }) => verdict === kind);
  const [best] = judged("best");
  const unclear = judged("unclear");
  const worse = judged("worse");
  const doubtful = judged("no verdict");
  const { tally } = ranked[0].matchup;
  const who = seated(agent, tally.swapSeats, seat);
  const games = gamesOf(tally);
  if (!best) return noVerdict(family, `the settings of ${who} against ${opponent}`, doubtful[0].doubt as Doubt, rerun);
  const setting = settingInWords(best.swept, agent);
  const small = measure.limit(SMALL_GAIN);
  const open = unclear.filter(({ behind }) => behind.high >= small);
  const isFlat = worse.length === 0 && unclear.length > 0;
  const headline = !isFlat
    ? `${who} ${open.length > 0 ? "did" : "does"} best against ${opponent} with ${setting}: it ${words.does(best.score.value)}.`
    : `No setting is clearly best for ${who} against ${opponent}; it ${measure === WINS ? "scored most" : "did best"}, ${words.figure(best.score.value)}, with ${setting}.`;
  const axes = Object.keys(best.swept).map((dotted) => pathInWords(dotted, agent));
  const needed = SWEEP_MARGIN * Math.max(...open.map(({ behind }) => gamesToSettle(behind, games, measure)));
  const more = open.length > 0 ? moreGames(needed, games, rerun) : NO_ADVICE;
  const advice = sentences(
    axes.length > 1 && unclear.length + worse.length > 0 && `Settings are written as ${axes.join("/")}.`,
    unclear.length > 0 &&
      `${open.length > 0 ? "Can't be told from it" : "About as good"}: ${settingsInWords(unclear)}.`,
    worse.length > 0 && `Clearly worse: ${settingsInWords(worse)}.`,
    doubtful.length > 0 && `No verdict, as ${doubtful[0].doubt?.reason}: ${settingsInWords(doubtful)}.`,
    more.advice,
  );
  const last = [...unclear, ...worse].reduce((a, b) => (b.behind.value > a.behind.value ? b : a), best);
  const gap =
    last === best
      ? ""
      : ` The worst, ${settingInWords(last.swept, agent)}, is ${words.difference(last.behind)} behind it on the same luck.`;
  const evidence = `The best of ${counted(standings.length, "setting")} ${words.doesWithInterval(best.score)} over ${counted(games, "game")}. Picking the best flatters it a little.${gap}`;
  return finding("best-setting", under(family, headline), evidence, { ...more, advice, sure: open.length === 0 });
}

/** For an agent that plays itself all through a sweep: how far the seats' balance moves. */
export function seatRangeAnswer(matchups: readonly PlayedMatchup[], rerun: Rerun): Answer {
  const [{ agent, tally }] = matchups;
  const doubts = matchups.map((matchup) => doubtAbout(matchup.tally, "figure", matchup.distinctGames));
  const z = zFor(0.05 / matchups.length);
  const measure = seatsJudgedBy(matchups.map((each) => each.tally));
  const { even, words } = measure;
  const scores = matchups
    .filter((_, i) => !doubts[i])
    .map(({ variant, tally: own }) => ({ variant, ...measure.ofFirstSeat(own, z) }))
    .sort((a, b) => Math.abs(a.value - even) - Math.abs(b.value - even));
  if (scores.length === 0) return noVerdict("default", `${agent} against itself`, gravest(doubts) as Doubt, rerun);
  const fairest = scores[0];
  const worst = scores[scores.length - 1];
  const games = gamesOf(tally);
  const isUneven = placeOf(worst, even, even) === "outside";
  const isEven = scores.every((score) => isSmall(score, measure, even));
  const headline =
    isUneven && !isEven
      ? `When ${agent} plays itself, the seats are least even with ${variantInWords(worst.variant)}: seat 1 ${words.does(worst.value)}.`
      : `When ${agent} plays itself, no setting ${isEven ? "gives" : "clearly gives"} a seat an edge.`;
  const evidence = `Seat 1 ${measure === WINS ? "scores" : "has a lead of"} ${words.withInterval(worst)} with ${variantInWords(worst.variant)}, and ${words.withInterval(fairest)} with ${variantInWords(fairest.variant)}; ${counted(games, "game")} each. The intervals hold for all ${counted(scores.length, "setting")} together.`;
  const sure = isUneven || isEven;
  const needed = Math.max(...scores.map((score) => gamesToSettle(score, games, measure)));
  return { kind: "seats", headline, ...(sure ? NO_ADVICE : moreGames(needed, games, rerun)), evidence, sure };
}
