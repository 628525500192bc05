import type { Outcome } from "./state.js";

export function outcomeInWords(outcome: Outcome | undefined, seats: readonly string[]): string {
  if (!outcome) return "The game is unfinished.";
  const reason = outcome.reason ? ` (${outcome.reason})` : "";
  return outcome.winner === null ? `A draw${reason}.` : `${seatName(outcome.winner, seats)} wins${reason}.`;
}

export function seatName(seat: number | "chance", seats: readonly string[]): string {
  return seat === "chance" ? "Chance" : `Seat ${seat + 1}${seats[seat] ? ` (${seats[seat]})` : ""}`;
}
