import { FORFEIT } from "../match/outside.js";
import { AGENT, OPPONENT, OTHERS } from "../match/seating.js";
import type { AgentSpec } from "../match/spec.js";
import type { Answer } from "../output/answer.js";
import { inPercent } from "../output/words.js";
import { seatsIn } from "../runner/tally/places.js";
import type { Tally } from "../runner/tally/tally.js";
import { counted } from "../util/text.js";

/** Counts the games that agents lost by a fault of their process. */
export class Forfeits {
  private readonly byAgent = new Map<string, number>();
  /** Those that have had the other seats of a game and forfeited it, which leaves its contestants level. */
  private readonly bystanders = new Set<string>();

  /** `names` and `agents` are by player: the agent, its opponent, and any that has the other seats. */
  see(names: readonly string[], agents: readonly AgentSpec[], tally: Tally): void {
    const level = seatsIn(tally) === 1 ? [AGENT, OPPONENT] : [OTHERS];
    for (const { reason, result, games } of tally.endings) {
      if (reason !== FORFEIT) continue;
      const suspects = result === "draw" ? level : [result === "win" ? OPPONENT : AGENT];
      const faulty = suspects.filter((role) => agents[role]?.onFault === FORFEIT);
      for (const name of new Set(faulty.map((role) => names[role])))
        this.byAgent.set(name, games + (this.byAgent.get(name) ?? 0));
      if (faulty.includes(OTHERS)) this.bystanders.add(names[OTHERS]);
    }
  }

  /** One for each such agent. `games` are all that were played. */
  answers(games: number): Answer[] {
    return [...this.byAgent]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([agent, count]) => ({
        kind: "forfeits",
        headline: `${agent} forfeited ${counted(count, "game")} by a crash, a hang or an illegal move.`,
        advice: `${this.bystanders.has(agent) ? "Where it only filled the other seats, they count as draws" : "They count as its losses"}. To see the first fault, leave out "onFault".`,
        next: null,
        evidence: `That is ${inPercent(count / games)} of all ${counted(games, "game")}.`,
        sure: true,
      }));
  }
}
