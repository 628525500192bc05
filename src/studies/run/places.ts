// What a run says of games that haven't two seats.
import { allSeats } from "../../contract/seats.js";
import { intervalCells, type Row } from "../../contract/table.js";
import { figureInWords, finding, moreGames, noVerdict, type Rerun, sentences } from "../../engine/answers.js";
import { intervalColumns } from "../../engine/columns.js";
import { type Doubt, doubtAbout, gamesToClear, gapsTo, gravest, unfit } from "../../engine/evidence.js";
import { doubtAboutStakes, judgeShares, sharesInWords } from "../../engine/seat-shares.js";
import { FORFEIT } from "../../match/outside.js";
import type { Answer } from "../../output/answer.js";
import { decimalsFor, fixed, withInterval } from "../../output/numbers.js";
import { inPercent, scoreInWords, scoreWithInterval, under, variantInWords } from "../../output/words.js";
import { estimate, firstPlacesOf, opponentAlone, resultCounts } from "../../runner/tally/figures.js";
import { isScoredAlone, measureAlone, seatsIn } from "../../runner/tally/places.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { difference, type Interval, Z95 } from "../../stats/intervals.js";
import { zFor } from "../../stats/significance.js";
import type { PlayedMatchup } from "../../store/result.js";
import { counted, grouped, someOf } from "../../util/text.js";

export const PLACES_COLUMNS = ["seat", "games", ...intervalColumns("first_place_rate")];

export const placeRows = (tally: Tally): Row[] =>
  allSeats(seatsIn(tally)).map((seat) => ({
    seat: seat + 1,
    games: gamesOf(tally),
    ...intervalCells("first_place_rate", isScoredAlone(tally) ? undefined : firstPlacesOf(tally, Z95, seat)),
  }));

/** "bold wins 43% of its games", in short or with the interval. */
export function aloneInWords(
  agent: string,
  tally: Tally,
  isExact = false,
  figure: Interval = estimate(tally, measureAlone(tally)),
): string {
  const column = measureAlone(tally);
  const decimals = decimalsFor(figure);
  const [short, exact] = isScoredAlone(tally)
    ? [fixed(figure.value, decimals), withInterval(figure, decimals)]
    : [inPercent(figure.value), scoreWithInterval(figure)];
  return figureInWords(column, isExact ? exact : short, { agent, opponent: agent, swapSeats: true, seats: 1 });
}

export function loneAnswer({ variant, agent, tally }: Pick<PlayedMatchup, "variant" | "agent" | "tally">): Answer {
  const cutShort = tally.endings
    .filter(({ reason }) => [FORFEIT, "drawAfterMoves"].includes(reason))
    .reduce((sum, { games }) => sum + games, 0);
  const note =
    cutShort > 0
      ? ` Games that were cut short count as ${isScoredAlone(tally) ? 0 : "lost"}: ${grouped(cutShort)}.`
      : "";
  const evidence = `${aloneInWords(agent, tally, true)}, over ${counted(gamesOf(tally), "game")}.${note}`;
  return finding("matchup", under(variant, `${aloneInWords(agent, tally)}.`), evidence);
}

/** How the two contestants fared against each other, for the end of a headline. */
export function resultsInWords(tally: Tally): string {
  const [losses, , wins] = resultCounts(tally).map((count) => inPercent(count / gamesOf(tally)));
  if (seatsIn(tally) === 1) return `it does better on ${wins} of deals and worse on ${losses}`;
  return tally.places
    ? `it places higher in ${wins} of games and lower in ${losses}`
    : `it wins ${wins} of games and loses ${losses}`;
}

/** What the score leaves untold, for the end of a finding's evidence. */
export function placesInWords({ agent, opponent, tally }: PlayedMatchup): string {
  const seats = seatsIn(tally);
  if (seats === 2) return "";
  if (seats === 1)
    return ` Alone, ${aloneInWords(agent, tally, true)}, and ${aloneInWords(opponent, tally, true, opponentAlone(tally))}.`;
  return ` It comes first in ${scoreWithInterval(firstPlacesOf(tally))}, where an even share of ${seats} is ${scoreInWords(1 / seats)}.`;
}

/** The seats of a run are even within this part of their share. It takes as many games as 2 points do with two seats. */
const evenWithin = (seats: number): number => 0.04 * Math.sqrt(seats - 1);

const judgedAmong = (tally: Tally, settings = 1): ReturnType<typeof judgeShares> =>
  judgeShares(tally, evenWithin(seatsIn(tally)), settings);

const TIED_TO_SEATS = unfit(
  "the other agent always has the same seats",
  "With fixed seats, a seat's share can't be told from its agent's.",
  'Swap the seats, or leave out "others".',
);

/** Among three or more, only fixed seats with `others` make a single seating. */
function doubtAboutShares(tally: Tally): Doubt | undefined {
  if (seatsIn(tally) <= 2) return undefined;
  return tally.places?.bySeating.length === 1 ? TIED_TO_SEATS : doubtAboutStakes(tally);
}

/** For an agent that plays itself, with three seats or more. */
export function sharesAnswer({ variant, agent, tally }: PlayedMatchup, rerun: Rerun): Answer {
  const doubt = doubtAboutShares(tally);
  if (doubt) return noVerdict(variant, "the seats", doubt, rerun);
  const { shares, isFair, clear, gamesToSettle } = judgedAmong(tally);
  const games = gamesOf(tally);
  const evidence = `Over ${counted(games, "game")}, ${sharesInWords(shares)}`;
  const say = (what: string, more = {}): Answer =>
    finding("seats", under(variant, `When ${agent} plays itself, ${what}.`), evidence, more);
  if (isFair) return say(`none of the ${shares.length} seats has an edge`);
  if (clear)
    return say(
      `seat ${clear.seat + 1} ${clear.isAbove ? "has the edge" : "is behind"}: it comes first in ${scoreInWords(clear.value)} of games, not ${scoreInWords(1 / shares.length)}`,
    );
  return say("it is open whether a seat has an edge", { ...moreGames(gamesToSettle, games, rerun), sure: false });
}

/** `say` gets those of a sweep's matchups of an agent against itself that can carry a verdict. */
function ofSound(all: readonly PlayedMatchup[], rerun: Rerun, say: (sound: PlayedMatchup[]) => Answer): Answer {
  const doubts = all.map(
    ({ tally, distinctGames }) => doubtAboutShares(tally) ?? doubtAbout(tally, "figure", distinctGames),
  );
  const sound = all.filter((_, i) => !doubts[i]);
  return sound.length > 0 ? say(sound) : noVerdict("default", all[0].agent, gravest(doubts) as Doubt, rerun);
}

/** The same all through a sweep: where the seats are least even. */
export const sharesRangeAnswer = (matchups: readonly PlayedMatchup[], rerun: Rerun): Answer =>
  ofSound(matchups, rerun, (sound) => {
    const [{ agent, tally }] = sound;
    const judged = sound.map(({ variant, tally: own }) => ({ variant, ...judgedAmong(own, sound.length) }));
    const offBy = ({ clear, shares }: (typeof judged)[number]): number =>
      clear ? Math.abs(clear.value * shares.length - 1) : 0;
    const worst = judged.reduce((most, each) => (offBy(each) > offBy(most) ? each : most));
    const isEven = judged.every(({ isFair }) => isFair);
    const setting = variantInWords(worst.variant);
    const what =
      worst.clear && !isEven
        ? `the seats are least even with ${setting}: seat ${worst.clear.seat + 1} comes first in ${scoreInWords(worst.clear.value)}`
        : `no setting with three seats or more ${isEven ? "gives" : "clearly gives"} a seat an edge`;
    const games = gamesOf(tally);
    const needed = Math.max(...judged.map(({ gamesToSettle }) => gamesToSettle));
    const evidence = `Over ${counted(games, "game")} with ${setting}, ${sharesInWords(worst.shares)}`;
    const more = isEven || worst.clear ? {} : { ...moreGames(needed, games, rerun), sure: false };
    return finding("seats", `When ${agent} plays itself, ${what}.`, evidence, more);
  });

/** For a lone agent all through a sweep: where it does best. Shared luck only makes two settings more alike than is assumed here. */
export const loneRangeAnswer = (matchups: readonly PlayedMatchup[], rerun: Rerun): Answer =>
  ofSound(matchups, rerun, (sound) => {
    const z = zFor(0.05 / Math.max(1, (sound.length * (sound.length - 1)) / 2));
    const [best, ...rest] = sound
      .map((matchup) => ({ ...matchup, figure: estimate(matchup.tally, measureAlone(matchup.tally), z) }))
      .sort((a, b) => b.figure.value - a.figure.value);
    const close = rest.filter(({ figure }) => difference(figure, best.figure).low <= 0);
    const worse = rest.filter((each) => !close.includes(each));
    const settingOf = ({ variant, agent }: PlayedMatchup): string =>
      variantInWords(variant).replaceAll(`${agent}'s `, "");
    const named = (some: readonly PlayedMatchup[]): string => someOf(some.map(settingOf), 7);
    const games = gamesOf(best.tally);
    const gaps = close.flatMap(({ figure }) => gapsTo(difference(figure, best.figure), [0], z));
    const more = close.length > 0 ? moreGames(gamesToClear(gaps, games), games, rerun) : undefined;
    const advice = sentences(
      close.length > 0 && `Can't be told from it: ${named(close)}.`,
      worse.length > 0 && `Clearly worse: ${named(worse)}.`,
      sound.length < matchups.length && `No verdict: ${named(matchups.filter((each) => !sound.includes(each)))}.`,
      more?.advice,
    );
    const headline = `The best setting${more ? " so far" : ""} is ${settingOf(best)}: ${aloneInWords(best.agent, best.tally)}.`;
    const evidence = `With the best of ${counted(sound.length, "setting")}, ${aloneInWords(best.agent, best.tally, true)}, over ${counted(games, "game")}. Picking the best flatters it a little.`;
    return finding("best-setting", headline, evidence, { advice, next: more?.next, sure: !more });
  });
