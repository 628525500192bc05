import { duel, rate, ratio, type Yardstick } from "./measure.js";

export async function lanes(yardstick: Yardstick): Promise<void> {
  for (const [type, games] of [
    ["random", 700_000],
    ["documented", 500_000],
    ["greedy", 350_000],
  ] as const) {
    await ratio(
      `Lanes, documented – ${type}: games a second over the yardstick's`,
      () => rate(duel("lanes", { type: "documented" }, { type }, games)),
      async () => (await yardstick("lanes", "documented", type, games / 4)).games_per_second,
    );
  }
}
