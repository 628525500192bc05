import { finding, moreGames, noVerdict, type Rerun } from "../../engine/answers.js";
import { amongTests, doubtAbout, gamesToSettle, isSmall } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { inPercent, seated, under } from "../../output/words.js";
import { rateOf } from "../../runner/tally/figures.js";
import { judgedBy, seatsJudgedBy, WINS } from "../../runner/tally/measure.js";
import { isLone } from "../../runner/tally/places.js";
import { gamesOf } from "../../runner/tally/tally.js";
import { placeOf } from "../../stats/intervals.js";
import { holm, pOf, zFor } from "../../stats/significance.js";
import type { PlayedMatchup } from "../../store/result.js";
import { counted } from "../../util/text.js";
import { loneAnswer, placesInWords, resultsInWords, sharesAnswer } from "./places.js";

const SEAT_NOTE = "With fixed seats, this includes what the seat is worth.";

function selfPlayAnswer(matchup: PlayedMatchup, rerun: Rerun): Answer {
  const { variant, agent, tally } = matchup;
  if (tally.places) return isLone(tally) ? loneAnswer(matchup) : sharesAnswer(matchup, rerun);
  const games = gamesOf(tally);
  const measure = seatsJudgedBy([tally]);
  const { even, words } = measure;
  const first = measure.ofFirstSeat(tally);
  const evidence = `Seat 1 ${words.doesWithInterval(first)} over ${counted(games, "game")}, of which ${inPercent(rateOf(tally, "draw_rate").value)} are draws.`;
  const say = (what: string, more = {}): Answer =>
    finding("seats", under(variant, `When ${agent} plays itself, ${what}.`), evidence, more);
  if (isSmall(first, measure, even)) return say("neither seat has an edge");
  if (placeOf(first, even, even) === "outside")
    return say(
      `seat ${first.value > even ? 1 : 2} has the edge, and ${words.does(Math.max(first.value, measure.opposite(first).value))}`,
    );
  return say("it is open whether a seat has an edge", {
    ...moreGames(gamesToSettle(first, games, measure), games, rerun),
    sure: false,
  });
}

/** `p` is that of an even score, corrected for all the `tests` that were looked at. */
function duelAnswer(matchup: PlayedMatchup, p: number, tests: number, rerun: Rerun): Answer {
  const { variant, agent, opponent, tally } = matchup;
  const games = gamesOf(tally);
  const measure = judgedBy([tally]);
  const { even, words } = measure;
  const score = measure.of(tally);
  const { swapSeats } = tally;
  const who = seated(agent, swapSeats);
  const evidence = `${who} ${words.doesWithInterval(score)} against ${opponent} over ${counted(games, "game")}.${placesInWords(matchup)}${swapSeats ? "" : ` ${SEAT_NOTE}`}`;
  const how = measure === WINS ? resultsInWords(tally) : `it ${words.does(score.value)}`;
  const say = (what: string, more = {}): Answer =>
    finding("matchup", under(variant, `${who} ${what}: ${how}.`), evidence, more);
  if (p < 0.05 && placeOf(score, even, even) === "outside")
    return say(`${score.value > even ? "beats" : "loses to"} ${opponent}`);
  if (isSmall(score, measure, even)) return say(`is about as strong as ${opponent}`);
  const needed = gamesToSettle(amongTests(score, tests), games, measure);
  return say(`can't yet be told from ${opponent}`, { ...moreGames(needed, games, rerun), sure: false });
}

/** Who beats whom, and then how the seats fare. */
export function matchupAnswers(matchups: readonly PlayedMatchup[], rerun: Rerun): Answer[] {
  const isSelfPlay = ({ agent, opponent }: PlayedMatchup): boolean => agent === opponent;
  const duels = matchups.filter((matchup) => !isSelfPlay(matchup));
  const ps = holm(
    duels.map(({ tally }) => {
      const measure = judgedBy([tally]);
      const score = measure.of(tally);
      return pOf({ ...score, value: score.value - measure.even });
    }),
  );
  return [...duels, ...matchups.filter(isSelfPlay)].map((matchup, i) => {
    const { variant, agent, opponent, tally, distinctGames } = matchup;
    const doubt = doubtAbout(tally, isSelfPlay(matchup) ? "figure" : "strength", distinctGames);
    const subject = isLone(tally) ? agent : `${seated(agent, tally.swapSeats)} against ${opponent}`;
    if (doubt) return noVerdict(variant, subject, doubt, rerun);
    return isSelfPlay(matchup) ? selfPlayAnswer(matchup, rerun) : duelAnswer(matchup, ps[i], ps.length, rerun);
  });
}

/** Among three or more agents that all met: the one that beats all others, if one does. */
export function championAnswer(matchups: readonly PlayedMatchup[]): Answer[] {
  const duels = matchups.filter(({ agent, opponent, tally }) => agent !== opponent && tally.swapSeats);
  const names = [...new Set(duels.flatMap(({ agent, opponent }) => [agent, opponent]))];
  if (names.length < 3 || duels.length < (names.length * (names.length - 1)) / 2) return [];
  const z = zFor(0.05 / names.length);
  const measure = judgedBy(duels.map(({ tally }) => tally));
  for (const name of names) {
    const own = duels.filter(({ agent, opponent }) => agent === name || opponent === name);
    const results = own.map(({ agent, opponent, tally, distinctGames }) => {
      return {
        other: agent === name ? opponent : agent,
        score: measure.of(tally, z, agent === name ? 0 : 1),
        doubt: doubtAbout(tally, "strength", distinctGames),
      };
    });
    if (new Set(results.map(({ other }) => other)).size < names.length - 1) continue;
    if (results.some(({ score, doubt }) => doubt ?? score.low <= measure.even)) continue;
    const closest = results.reduce((a, b) => (b.score.value < a.score.value ? b : a));
    const evidence = `Its lowest ${measure.words.noun} is ${measure.words.withInterval(closest.score)}, against ${closest.other}, over ${counted(gamesOf(own[0].tally), "game")}.`;
    const headline = `${name} is the strongest: it beats all ${names.length - 1} other agents.`;
    return [finding("strongest-agent", headline, evidence)];
  }
  return [];
}
