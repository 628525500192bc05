import { readFileSync } from "node:fs";
import { join } from "node:path";
import { matchSpecOf } from "../../src/config/match-specs.js";
import { loadPlan } from "../../src/config/load.js";
import { createHeartbeat } from "../../src/match/heartbeat.js";
import { Referee } from "../../src/match/referee.js";
import { matchOf } from "../../src/runner/prepare.js";
import { out } from "./measure.js";

const countIn = (line: string, pattern: RegExp): number => Number(pattern.exec(line)?.[1].replaceAll(",", "") ?? 0);

/** Adds up a number that the agents give in their explanations, over the first games of a config's first matchup. */
export async function explainedWork(config: object, games: number, pattern: RegExp): Promise<number> {
  const plan = await loadPlan(config);
  let total = 0;
  const observer = { explain: (line: string) => void (total += countIn(line, pattern)) };
  const referee = new Referee(
    await matchOf(matchSpecOf(plan, plan.config, plan.matchups[0]), plan.catalog),
    createHeartbeat(),
    observer,
  );
  for (let index = 0; index < games; index++) void referee.begin(index).playOut();
  return total;
}

/** The same, for the games that the last run played a second time for its report. */
export function exampleWork(pattern: RegExp): number {
  const { games } = JSON.parse(readFileSync(join(out, "result.json"), "utf8"));
  const notes: string[] = games.flatMap(({ steps }: { steps: { notes: string[] }[] }) =>
    steps.flatMap((step) => step.notes),
  );
  return notes.reduce((sum, line) => sum + countIn(line, pattern), 0);
}
