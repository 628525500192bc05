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

const MARCH = resolve("configs/battles/march.ts");
const FIVE = Object.fromEntries(
  [0, 1, 2, 3, 4].map((i) => {
    const against = Object.fromEntries([2, 1.5, 0.75, 0.5].map((factor, step) => [`t${(i + step + 1) % 5}`, factor]));
    return [`t${i}`, { hp: [100, 130, 150, 80, 200][i], attack: [45, 30, 25, 55, 20][i], against }];
  }),
);

/** Each battle on a table of five types, beside the duel. */
export async function battles(): Promise<void> {
  const stats = [{ speed: 1 }, { range: 2 }, { defense: 10 }, { speed: 2, defense: 5 }, { defense: 15 }];
  const skirmishers = Object.fromEntries(
    Object.entries(FIVE).map(([name, unit], i) => [name, { ...unit, ...stats[i] }]),
  );
  const speed = (battle: string, units: object) => () =>
    playRate(duel("lanes", DOCUMENTED, { type: "greedy" }, 100_000, { rules: { battle, units } }));
  const plain = speed("duel", FIVE);
  await ratio("Five types, counter over duel", speed("counter", FIVE), plain);
  await ratio("Five types, skirmish over duel", speed("skirmish", skirmishers), plain);
  await ratio("Five types, configs/battles/march.ts over duel", speed(MARCH, FIVE), plain);
}
