import { Stream } from "../../src/contract/rng.js";
import { scoreAt } from "../../src/stats/elo.js";
import { sprtJudge } from "../../src/studies/gate/judges.js";
import { decide, errorRate, gateCases, KINDS_OF_PAIRS, pairSource } from "../../tests/support/simulated.js";
import { duel, median, report, study, type Timed } from "./measure.js";

export async function gate(): Promise<void> {
  const checks = [{ type: "sprt", agent: "agent", opponent: "opponent" }];
  for (const options of [{ skipBadSteps: true }, { weights: { bonus: 1, block: 2, counter: 3 } }]) {
    const config = duel("lanes", { type: "documented", ...options }, { type: "documented" }, 2, { gate: { checks } });
    const runs: Timed[] = [];
    for (let seed = 1; seed <= 20; seed++) runs.push(await study("gate", config, ["--seed", String(seed)]));
    const count = (status: number): number => runs.filter((run) => run.status === status).length;
    report(
      `Gate of ${JSON.stringify(options)}, 20 seeds`,
      `${count(0)} pass, ${count(1)} fail; slowest ${Math.max(...runs.map((run) => run.seconds)).toFixed(1)} s`,
    );
  }
}

const TRIALS = 2000;

/** On simulated pairs of known strength, at the default bounds and limit of games. */
export async function errors(): Promise<void> {
  report(`Wrong verdicts in ${TRIALS} trials`, Object.keys(KINDS_OF_PAIRS).join(", "));
  for (const gateCase of gateCases(10, 50_000)) {
    report(
      gateCase.name,
      Object.values(KINDS_OF_PAIRS)
        .map((kind) => `${(100 * errorRate(gateCase, kind, TRIALS)).toFixed(1)}%`)
        .join(", "),
    );
  }
  const rng = new Stream(1);
  for (const width of [5, 10, 20, 50]) {
    const judge = sprtJudge({ elo0: -width, elo1: 0, alpha: 0.05, beta: 0.05 });
    const games = (elo: number): number =>
      median(
        Array.from(
          { length: 200 },
          () => decide(([tally]) => judge(tally), [pairSource(scoreAt(elo), 0.05, 0, rng)], 500_000).games,
        ),
      );
    report(
      `Median games of sprt, elo0 −${width}, at +30, 0, midway and −${width + 30} Elo`,
      [30, 0, -width / 2, -width - 30].map(games).join(", "),
    );
  }
}
