import { quoted } from "../util/text.js";
import type { Outcome, Seat, State } from "./state.js";

export const MAX_SEATS = 8;

export const allSeats = (seats: number): Seat[] => [...Array(seats).keys()];

const isSeat = (seat: unknown, seats: number): boolean =>
  Number.isInteger(seat) && Number(seat) >= 0 && Number(seat) < seats;

/** What orders the seats, the highest first. With a `winner`, it is 1 for that seat and 0 for all others. */
export const standingOf = ({ winner, scores }: Outcome, seat: Seat): number =>
  scores ? scores[seat] : Number(winner === seat);

/** 1 for placing above the other seat, ½ if they are level, and 0 for placing below. */
export const scoreAgainst = (outcome: Outcome, seat: Seat, other: Seat): number =>
  (1 + Math.sign(standingOf(outcome, seat) - standingOf(outcome, other))) / 2;

/** From 1. Seats that are level share their places: two at the top both have 1.5. */
export function placeIn(outcome: Outcome, seat: Seat, seats: number): number {
  let place = 0.5;
  for (let other = 0; other < seats; other++) place += 1 - scoreAgainst(outcome, seat, other);
  return place;
}

/** With two seats or more: the mean of `scoreAgainst` each other seat. So it is 1 for the first place, and 0 for the last. */
export const scoreAmong = (outcome: Outcome, seat: Seat, seats: number): number =>
  (seats - placeIn(outcome, seat, seats)) / (seats - 1);

/** 1 for the sole first place, and a part of that for a shared one. Alone, it is 1 for a game won. */
export function firstShareOf(outcome: Outcome, seat: Seat, seats: number): number {
  if (seats === 1) return Number(outcome.winner === 0);
  const standings = allSeats(seats).map((each) => standingOf(outcome, each));
  const best = Math.max(...standings);
  return standings[seat] === best ? 1 / standings.filter((standing) => standing === best).length : 0;
}

/** The seat that is first alone, if there is one. */
export function winnerOf({ winner = null, scores }: Outcome): Seat | null {
  if (!scores) return winner;
  const best = Math.max(...scores);
  return scores.length > 1 && scores.indexOf(best) === scores.lastIndexOf(best) ? scores.indexOf(best) : null;
}

/** The seats that a game has, for a message. */
export const seatsInWords = (seats: number): string => (seats > 2 ? `0 to ${seats - 1}` : allSeats(seats).join(", "));

/** What is wrong with the outcome of a game, if anything. */
export function outcomeTrouble(outcome: Outcome | undefined, seats: number): string | undefined {
  const { winner, scores } = outcome ?? {};
  if (scores === undefined) {
    if (winner === null || isSeat(winner, seats)) return undefined;
    return `outcome is ${quoted(outcome)}, but its winner must be ${seatsInWords(seats)} or null${winner === undefined ? ", or it must have scores" : ""}`;
  }
  if (!Array.isArray(scores) || scores.length !== seats || !Array.from(scores).every(Number.isFinite))
    return `outcome is ${quoted(outcome)}, but its scores must be a list of ${seats}, with a number for each seat`;
  return winner === undefined ? undefined : `outcome is ${quoted(outcome)}, but must have a winner or scores, not both`;
}

/** What is wrong with the `toMove` of a game that isn't over, if anything. */
export function moverTrouble(toMove: State["toMove"], seats: number): string | undefined {
  if (toMove === "chance" || isSeat(toMove, seats)) return undefined;
  return `toMove is ${quoted(toMove)}, but must be ${seatsInWords(seats)} or "chance"`;
}

/** Either of these, as the state stands. */
export const stateTrouble = ({ outcome, toMove }: State, seats: number): string | undefined =>
  outcome ? outcomeTrouble(outcome, seats) : moverTrouble(toMove, seats);

/** What is wrong with a seat that a person names, from 1, if anything. */
export function namedSeatTrouble(named: unknown, seats: number): string | undefined {
  if (typeof named === "number" && isSeat(named - 1, seats)) return undefined;
  const own = seats === 1 ? "only seat 1" : `the seats 1 ${seats === 2 ? "and" : "to"} ${seats}`;
  return `there is no seat ${quoted(named)}; this game has ${own}`;
}
