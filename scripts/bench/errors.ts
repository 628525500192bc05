import { Stream } from "../../src/contract/rng.js";
import { scoreAt } from "../../src/stats/elo.js";
import { sprtJudge } from "../../src/studies/gate/judges.js";
import { rateOfCase, VERDICT_CASES } from "../../tests/support/shared-luck.js";
import { decide, errorRate, gateCases, KINDS_OF_PAIRS, pairSource } from "../../tests/support/simulated.js";
import { inPercent, median, report, study } from "./measure.js";

const TRIALS = 2000;

/** On simulated pairs of known strength, at the default bounds and limit of games. */
function gateErrors(): void {
  report(`Wrong verdicts in ${TRIALS} trials`, Object.keys(KINDS_OF_PAIRS).join(", "));
  for (const gateCase of gateCases(10, 50_000)) {
    report(
      gateCase.name,
      Object.values(KINDS_OF_PAIRS)
        .map((kind) => inPercent(errorRate(gateCase, kind, TRIALS)))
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

/** Types that beat the next ones round a circle are all worth the same. */
function equalTypes(count: number): object {
  const names = Array.from({ length: count }, (_, i) => `t${i}`);
  const factor = (step: number): number => (step <= count / 2 ? 2 : 0.5);
  const against = (i: number): object =>
    Object.fromEntries(names.slice(1).map((_, step) => [names[(i + step + 1) % count], factor(step + 1)]));
  return Object.fromEntries(names.map((name, i) => [name, { hp: 4, attack: 2, against: against(i) }]));
}

const SEEDS = 60;

/** The built command, on real games of Lanes. */
async function equalTypesInLanes(): Promise<void> {
  for (const count of [3, 5, 7]) {
    const config = {
      game: "lanes",
      rules: { units: equalTypes(count) },
      agents: { greedy: { type: "greedy" } },
      games: 1000,
    };
    const runs: Record<string, string | number>[][] = [];
    for (let seed = 1001; seed <= 1000 + SEEDS; seed++) {
      const { stdout } = await study("balance", config, ["--json", "--seed", String(seed)]);
      runs.push(JSON.parse(stdout).tables.balance.slice(0, count));
    }
    const wrong = runs.filter((rows) => rows.some(({ sure, verdict }) => sure === "yes" && verdict !== "fair"));
    const held = runs.flat().filter((row) => Number(row.excess_elo_low) <= 0 && Number(row.excess_elo_high) >= 0);
    report(
      `Lanes, ${count} equal types, ${SEEDS} seeds: sure and not fair; excess holds`,
      `${inPercent(wrong.length / SEEDS)}, ${inPercent(held.length / SEEDS / count)}`,
    );
  }
}

export async function errors(): Promise<void> {
  gateErrors();
  const sharings = [0, 0.5, 0.9];
  report(`In ${TRIALS} trials, by the share of games with common luck`, sharings.join(", "));
  for (const each of VERDICT_CASES)
    report(each.name, sharings.map((sharing) => inPercent(rateOfCase(each, sharing, TRIALS, 2027))).join(", "));
  await equalTypesInLanes();
}
