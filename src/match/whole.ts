import { decksOf, type UnitRules } from "../contract/decks.js";
import { Stream } from "../contract/rng.js";
import { hashText, joinHashes, scramble } from "../util/bits.js";
import { member } from "../util/json.js";
import type { PlayedGame } from "./game-run.js";
import { diceOf, type WholeMatch } from "./referee.js";
import { bySeat, type Seating } from "./seating.js";

/** The driver of a game that plays itself. It plays the matchup's game of that index, with that one of its seatings. */
export async function playWhole(match: WholeMatch, index: number, seating: Seating): Promise<PlayedGame> {
  const seats = bySeat(seating, match.agents).map(({ options }) => options);
  const seed = diceOf(match, index, seating);
  const loadouts = seats.map((agent) => member(agent, "loadout"));
  const decks = match.game.units
    ? decksOf(match.rules as UnitRules, match.seats, { loadouts, seed, deals: match.deals })
    : seats.map(() => []);
  const setup = { seed, rules: match.rules, seats, decks, rng: new Stream(seed) };
  const { outcome, metrics, moves, trace } = await match.game.playGame(setup, match.moveTimeout);
  const identity = trace ?? JSON.stringify([seed, seats]);
  return {
    outcome,
    moves,
    hash: joinHashes(scramble(hashText(identity, 1)), scramble(hashText(identity, 2))),
    unseededHash: hashText(trace ?? "", 0),
    choiceless: 0,
    metrics: (seat) => metrics[seat],
  };
}
