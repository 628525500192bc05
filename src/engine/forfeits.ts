import { FORFEIT } from "../match/outside.js";
import type { AgentSpec } from "../match/spec.js";
import type { Answer } from "../output/answer.js";
import { inPercent } from "../output/words.js";
import type { Tally } from "../runner/tally/tally.js";
import { counted } from "../util/text.js";

/** Counts the games that agents lost by a fault of their process. */
export class Forfeits {
  private readonly byAgent = new Map<string, number>();

  see(names: readonly string[], agents: readonly AgentSpec[], tally: Tally): void {
    for (const { reason, result, games } of tally.endings) {
      const side = Number(result === "win");
      if (reason === FORFEIT && agents[side].onFault === FORFEIT)
        this.byAgent.set(names[side], games + (this.byAgent.get(names[side]) ?? 0));
    }
  }

  /** One for each such agent. `games` are all that were played. */
  answers(games: number): Answer[] {
    return [...this.byAgent]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([agent, count]) => ({
        kind: "forfeits",
        headline: `${agent} forfeited ${counted(count, "game")} by a crash, a hang or an illegal move.`,
        advice: 'They count as its losses. To see the first fault, leave out "onFault".',
        next: null,
        evidence: `That is ${inPercent(count / games)} of all ${counted(games, "game")}.`,
        sure: true,
      }));
  }
}
