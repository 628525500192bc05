import { duel, rate, ratio, type Yardstick } from "./measure.js";

export async function lanes(yardstick: Yardstick): Promise<void> {
  for (const [type, games] of [
    ["random", 1_500_000],
    ["documented", 1_000_000],
    ["greedy", 600_000],
  ] as const) {
    await ratio(
      `Lanes, documented – ${type}: games a second over the yardstick's`,
      () => rate(duel("lanes", { type: "documented" }, { type }, games)),
      async () => (await yardstick("lanes", "documented", type, games / 4)).games_per_second,
    );
  }
}
