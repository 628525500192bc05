import { defineGame, z } from "sparring";

/** Each seat moves once. The tuned agent hits, and wins, or misses; its opponent only waits. */
class Shot {
  moves = [];

  get toMove() {
    return this.moves.length % 2;
  }

  get outcome() {
    const shooter = this.moves.findIndex((move) => move !== "wait");
    if (this.moves.length < 2) return undefined;
    return { winner: shooter < 0 ? null : this.moves[shooter] === "hit" ? shooter : 1 - shooter };
  }

  legalMoves = () => ["hit", "miss", "wait"];

  play(move) {
    this.moves = [...this.moves, move];
  }

  clone() {
    return Object.assign(new Shot(), { moves: this.moves });
  }
}

export default defineGame({ name: "shot", rules: z.object({}), metrics: [], start: () => new Shot() });
