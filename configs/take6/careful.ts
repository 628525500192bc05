import { defineAgent } from "sparring";
import type { Card } from "take6-engine/dist/index.js";
import type { Take6 } from "./game.js";

const pointsIn = (row: Card[] = []): number => row.reduce((sum, card) => sum + card.points, 0);

/** About how many points a card will cost. The further it lies above its row, the more cards may come between. */
function riskOf(card: number, rows: Card[][]): number {
  const gapTo = (row: Card[]): number => card - (row.at(-1)?.number ?? 0);
  const [row] = rows.filter((each) => gapTo(each) > 0).sort((a, b) => gapTo(a) - gapTo(b));
  if (!row) return Math.min(...rows.map(pointsIn));
  return pointsIn(row) * Math.min(1, (row.length + gapTo(row) / 10) / 5) ** 4;
}

export default defineAgent({
  create: () => ({
    choose(view: Take6) {
      const { rows, phase } = view.table;
      const costOf = (move: number): number => (phase === "choose" ? riskOf(move, rows) : pointsIn(rows[move - 1]));
      return view.legalMoves().reduce((best, move) => (costOf(move) < costOf(best) ? move : best));
    },
  }),
});
