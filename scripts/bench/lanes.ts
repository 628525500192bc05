import { resolve } from "node:path";
import { duel, playRate, ratio, type Yardstick } from "./measure.js";

const DOCUMENTED = { type: "documented" };

/** Each is held against the yardstick's documented AI with that opponent. */
const MATCHUPS: [name: string, agent: object, opponent: string, native: string, games: number][] = [
  ["documented – random", DOCUMENTED, "random", "random", 700_000],
  ["documented – documented", DOCUMENTED, "documented", "documented", 500_000],
  ["documented – greedy", DOCUMENTED, "greedy", "greedy", 350_000],
  ["documented without fire – random", { ...DOCUMENTED, without: ["unit:fire"] }, "random", "random", 500_000],
  ["documented – a plug-in", DOCUMENTED, resolve("scripts/bench/synthetic/picks.mjs"), "random", 300_000],
];

export async function lanes(yardstick: Yardstick): Promise<void> {
  for (const [name, agent, type, native, games] of MATCHUPS) {
    await ratio(
      `Lanes, ${name}: games over the yardstick's`,
      () => playRate(duel("lanes", agent, { type }, games)),
      async () => (await yardstick("lanes", "documented", native, games)).games_per_second,
    );
  }
}
