// Seats and outcomes, for people. Each function takes the name of whoever has each seat, which may be empty.
import { listOf } from "../util/text.js";
import { allSeats, standingOf, winnerOf } from "./seats.js";
import { FORFEIT, type Outcome, type Seat } from "./state.js";

const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];

export function seatName(seat: Seat | "chance", seats: readonly string[]): string {
  return seat === "chance" ? "Chance" : `Seat ${seat + 1}${seats[seat] ? ` (${seats[seat]})` : ""}`;
}

/** Without the dust that adding fractions leaves. */
const scoreText = (score: number): string => String(+score.toPrecision(15));

function endingOf(outcome: Outcome, seats: readonly string[]): string {
  const { scores } = outcome;
  const winner = winnerOf(outcome);
  if (seats.length === 1)
    return scores
      ? `The game ends with a score of ${scoreText(scores[0])}`
      : `The game is ${winner === 0 ? "won" : "lost"}`;
  if (winner !== null) return `${seatName(winner, seats)} wins`;
  const best = Math.max(...(scores ?? [0]));
  const first = allSeats(seats.length).filter((seat) => standingOf(outcome, seat) === best);
  if (first.length === seats.length) return "A draw";
  return `${listOf(first.map((seat) => seatName(seat, seats)))} share first place`;
}

/** One sentence. */
export function outcomeInWords(outcome: Outcome | undefined, seats: readonly string[]): string {
  if (!outcome) return "The game is unfinished.";
  return `${endingOf(outcome, seats)}${outcome.reason ? ` (${outcome.reason})` : ""}.`;
}

/** Where several seats have scores: a line for each, the best first. */
export function placesInWords(outcome: Outcome | undefined, seats: readonly string[]): string[] {
  if (!outcome?.scores || seats.length === 1) return [];
  const { scores, reason } = outcome;
  return allSeats(seats.length)
    .sort((a, b) => scores[b] - scores[a])
    .map((seat) => {
      const place = PLACES[scores.filter((score) => score > scores[seat]).length];
      // The scores of a forfeit aren't the game's own.
      return `${place}: ${seatName(seat, seats)}${reason === FORFEIT ? "" : `, with ${scoreText(scores[seat])}`}`;
    });
}

/** A figure of each seat. */
export const eachSeatInWords = (figures: readonly number[], seats: readonly string[]): string =>
  listOf(figures.map((figure, seat) => `${figure} for ${seatName(seat, seats)}`));
