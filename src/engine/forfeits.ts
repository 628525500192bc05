import { FORFEIT } from "../match/outside.js";
import type { AgentSpec } from "../match/spec.js";
import type { Answer } from "../output/answer.js";
import { inPercent } from "../output/words.js";
import { seatsIn } from "../runner/tally/places.js";
import type { Tally } from "../runner/tally/tally.js";
import { counted } from "../util/text.js";

/** The games that the agent, its opponent and `others` forfeited. */
export function forfeitsByPlayer({ places, endings }: Tally): readonly number[] {
  const ended = (result: string): number =>
    endings.find((each) => each.reason === FORFEIT && each.result === result)?.games ?? 0;
  return places?.forfeits ?? [ended("loss"), ended("win"), 0];
}

/** Counts the games that agents lost by a fault of their process. */
export class Forfeits {
  private readonly byAgent = new Map<string, number>();
  private hasBystanders = false;

  /** The lists are by player. */
  see(names: readonly string[], agents: readonly AgentSpec[], tally: Tally): void {
    forfeitsByPlayer(tally).forEach((games, player) => {
      if (games === 0 || agents[player].onFault !== FORFEIT) return;
      this.byAgent.set(names[player], games + (this.byAgent.get(names[player]) ?? 0));
      this.hasBystanders ||= seatsIn(tally) > 2;
    });
  }

  /** One for each such agent. `games` are all that were played. */
  answers(games: number): Answer[] {
    return [...this.byAgent]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([agent, count]) => ({
        kind: "forfeits",
        headline: `${agent} forfeited ${counted(count, "game")} by a crash, a hang or an illegal move.`,
        advice: `${this.hasBystanders ? "Its seat is last in those, and all others are level" : "They count as its losses"}. To see the first fault, leave out "onFault".`,
        next: null,
        evidence: `That is ${inPercent(count / games)} of all ${counted(games, "game")}.`,
        sure: true,
      }));
  }
}
