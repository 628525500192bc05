import { hashText, joinHashes, scramble } from "../util/bits.js";
import type { PlayedGame } from "./game-run.js";
import { agentSeatOf, diceOf, type WholeMatch } from "./referee.js";

/** The driver of a game that plays itself. It plays the matchup's game of that index. */
export async function playWhole(match: WholeMatch, index: number): Promise<PlayedGame> {
  const agents = match.agents.map(({ options }) => options);
  const seats = agentSeatOf(index, match.swapSeats) === 0 ? agents : agents.toReversed();
  const setup = { seed: diceOf(match, index), rules: match.rules, seats };
  const { outcome, metrics, moves, trace } = await match.game.playGame(setup, match.moveTimeout);
  const identity = trace ?? JSON.stringify(setup);
  return {
    outcome,
    moves,
    hash: joinHashes(scramble(hashText(identity, 1)), scramble(hashText(identity, 2))),
    unseededHash: hashText(trace ?? "", 0),
    choiceless: 0,
    metrics: (seat) => metrics[seat],
  };
}
