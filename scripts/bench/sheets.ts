import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { duel, ONE_WORKER, playRate, ratio, scratch, study } from "./measure.js";
import { peakMegabytes } from "./memory.js";

/** A config on a sheet of so many cards, whose stats rise with their costs. */
export function cards(types: number, games: number): object {
  const rows = Array.from({ length: types }, (_, i) => {
    const cost = 1 + (i % 6);
    const attack = Math.max(1, cost - 1 + (((i * 7) % 11) % 3));
    return `Card ${i + 1},${cost},${attack},${2 * cost + 1 - attack}`;
  });
  const units = join(scratch, `cards-${types}.csv`);
  writeFileSync(units, ["Card Name,Mana Cost,Power,Toughness", ...rows].join("\n"));
  return duel("lanes", { type: "documented" }, { type: "greedy" }, games, { rules: { units } });
}

/** Units that are bought from dealt decks, and how that grows with the table. */
export async function sheets(): Promise<void> {
  await ratio(
    "40 cards with costs over the default game, games a second",
    () => playRate(cards(40, 8000)),
    () => playRate(duel("lanes", { type: "documented" }, { type: "greedy" }, 150_000)),
  );
  const seconds = (types: number) => async () => (await study("run", cards(types, 4000), ONE_WORKER)).seconds;
  await ratio("2,000 types over 200: seconds for 4,000 games, all in all", seconds(2000), seconds(200));
  const peak = (types: number) => () => peakMegabytes(cards(types, 4000));
  await ratio("2,000 types over 200: peak memory", peak(2000), peak(200), 1);
}
