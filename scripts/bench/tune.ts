import { resolve } from "node:path";
import { Stream } from "../../src/contract/rng.js";
import { median, report, study } from "./measure.js";
import { landscapes } from "./synthetic/landscapes.mjs";
import { type Method, randomSearch, regressionThenSpsa } from "./synthetic/rivals.js";

const BUDGET = 200_000;
const SEEDS = [1, 2, 3, 4, 5];

/** Elo lost against the known optimum. The rivals spend all the budget on searching, as they validate nothing. */
export async function tune(): Promise<void> {
  report(`Median Elo lost over ${SEEDS.length} seeds`, "sparring tune, regression then SPSA, random search");
  const agent = resolve("scripts/bench/synthetic/agent.mjs");
  for (const [name, landscape] of Object.entries(landscapes)) {
    const x = new Array(landscape.size).fill(0.5);
    const config = {
      game: resolve("scripts/bench/synthetic/game.mjs"),
      agents: { tuned: { type: agent, landscape: name, x }, other: { type: agent } },
      tune: {
        parameters: Object.fromEntries(x.map((_, i) => [`agents.tuned.x.${i}`, { min: 0, max: 1 }])),
        agent: "tuned",
        against: ["other"],
        holdout: "other",
        budget: BUDGET,
      },
    };
    const ours: number[] = [];
    for (const seed of SEEDS) {
      const { stdout } = await study("tune", config, ["--json", "--seed", String(seed)]);
      ours.push(-landscape.elo(Object.values(JSON.parse(stdout).values)));
    }
    const losses = (method: Method): Promise<number[]> =>
      Promise.all(SEEDS.map(async (seed) => -landscape.elo(await method(landscape, BUDGET, new Stream(seed)))));
    report(
      name,
      [ours, await losses(regressionThenSpsa), await losses(randomSearch)]
        .map((each) => median(each).toFixed(2))
        .join(", "),
    );
  }
}
