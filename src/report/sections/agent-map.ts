import type { Cell } from "../../contract/table.js";
import { seated, under } from "../../output/words.js";
import { type Measure, WINS } from "../../runner/tally/measure.js";
import { heatMap } from "../charts/heat-map.js";
import type { Html } from "../html.js";

const MOST_AGENTS = 40;

type Meeting = Readonly<Partial<Record<"variant" | "agent" | "opponent" | Measure["column"], Cell>>>;

/** Who beats whom under one variant. Where seats are swapped, a score also gives the opponent's. */
export function agentMap(meetings: readonly Meeting[], swapSeats: boolean, measure = WINS): Html | string {
  const names = [...new Set(meetings.flatMap(({ agent, opponent }) => [String(agent), String(opponent)]))];
  if (names.length > MOST_AGENTS) return "There are too many agents for a map; the tables have every score.";
  const scoreAt = (row: number, column: number): number | undefined => {
    const own = meetings.find(({ agent, opponent }) => agent === names[row] && opponent === names[column]);
    const other = meetings.find(({ agent, opponent }) => agent === names[column] && opponent === names[row]);
    return own
      ? Number(own[measure.column])
      : other && swapSeats
        ? 2 * measure.even - Number(other[measure.column])
        : undefined;
  };
  const title = under(String(meetings[0].variant), `Each agent's ${measure.words.noun} against each other`);
  const titles = [seated("agent", swapSeats), "opponent"] as const;
  return heatMap(title, { rows: names, columns: names, titles, scoreAt, measure });
}
