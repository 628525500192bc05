import { exactFigures, pricedUnits, rootMeanSquare, splitCheck } from "../../tests/support/dealt-checks.js";
import { appraiseLanes } from "../../tests/support/dealt-games.js";
import { coverageOf, holdings, ratesOf, SMOOTH_TABLES, TABLES } from "../../tests/support/dealt-rates.js";
import { inPercent, median, ratio, report, study } from "./measure.js";
import { peakMegabytes } from "./memory.js";
import { cards } from "./sheets.js";

/** The method was shaped on lower seeds. */
const FIRST_SEED = 5001;
const RUNS = Number(process.env.RUNS ?? 60);
const SHORT_RUNS = 100;

const percents = (rates: number[]): string =>
  rates.map((rate) => (Number.isNaN(rate) ? "–" : inPercent(rate))).join(", ");

/** On the quick game, at the default budget. */
export async function worthRates(): Promise<void> {
  report(
    `In ${RUNS} runs, the intervals hold of`,
    "strength, fair cost, worth, tiers off; any wrong sure verdict; faults found",
  );
  for (const [name, tableOf] of Object.entries(TABLES)) {
    const { strength, fairCost, worth, tiersOff, wrong, found } = await ratesOf(tableOf, RUNS, FIRST_SEED);
    report(name, [[strength, fairCost, worth, tiersOff], [wrong], [found]].map(percents).join("; "));
  }
  const fewer = Math.ceil(RUNS / 4);
  report(`In ${fewer} runs on smooth tiers`, "the interval of tiers off holds, any type is surely off");
  for (const [name, tableOf] of Object.entries(SMOOTH_TABLES)) {
    const { tiersOff, surelyOff } = await ratesOf(tableOf, fewer, FIRST_SEED);
    report(name, percents([tiersOff, surelyOff]));
  }
}

/** Short runs of real games against one long run, and against exact least squares on their own games. */
export async function worthInLanes(): Promise<void> {
  const units = pricedUnits(10, FIRST_SEED);
  const long = await appraiseLanes(units, FIRST_SEED - 1, 100_000);
  const runs = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SHORT_RUNS; seed++) runs.push(await appraiseLanes(units, seed, 2000));
  const { strength, fairCost, worth } = coverageOf(runs.map(({ types }) => holdings(types, long.types)));
  report(
    `Lanes, ${SHORT_RUNS} runs against one of ${long.games} games: strength, fair cost, worth`,
    percents([strength, fairCost, worth]),
  );
  const exact = runs.map(exactFigures);
  const truth = exactFigures(long);
  for (const figure of ["strength", "worth"] as const) {
    const ours = runs.map(({ types }) => types.map((type) => type[figure].value));
    const errorOf = (all: number[][]): number =>
      rootMeanSquare(all.flatMap((values) => values.map((value, i) => value - truth[figure][i])));
    const apart = Math.max(...long.types.map((type, i) => Math.abs(type[figure].value - truth[figure][i])));
    const errors = [ours, exact.map((figures) => figures[figure])].map(errorOf);
    report(
      `Error of ${figure}: ours, least squares; most apart in the long run`,
      [...errors, apart].map((each) => each.toFixed(4)).join(", "),
    );
  }
}

const tablesOf = async (command: string, config: object, flags: string[]) =>
  JSON.parse((await study(command, config, ["--json", ...flags])).stdout).tables;

export async function worthSplits(): Promise<void> {
  report("Off even at planted costs, and at fair ones", "in points of lead; in score");
  for (const [i, types] of [10, 20].entries())
    for (const every of [10, 5]) {
      const { planted, fair } = await splitCheck(tablesOf, {
        types,
        every,
        budget: 4000,
        seed: 1 + i,
        splits: 20,
        games: 20,
      });
      const leads = `${planted.margin.toFixed(1)}, ${fair.margin.toFixed(1)}`;
      report(`${types} types, 2 in ${every} costs wrong`, `${leads}; ${percents([planted.score, fair.score])}`);
    }
}

/** With the default budget, on two workers. */
export async function worthTime(): Promise<void> {
  const sheet = (types: number, games = 10_000): object => ({
    ...cards(types, games),
    agents: { greedy: { type: "greedy" } },
  });
  const balance = (types: number, ...flags: string[]) =>
    study("balance", sheet(types), ["--json", "--workers", "2", ...flags]);
  const timeOf = async (types: number): Promise<void> => {
    const { seconds, stdout } = await balance(types);
    const rows: Record<string, number>[] = JSON.parse(stdout).tables.worth;
    const reaches = rows.map((row) => row.fair_cost_high / row.fair_cost - 1);
    report(
      `${types} types: time; reach of the median and the widest fair cost`,
      `${seconds.toFixed(0)} s; ${percents([median(reaches), Math.max(...reaches)])}`,
    );
  };
  await timeOf(40);
  const seconds =
    (...flags: string[]) =>
    async () =>
      (await balance(40, ...flags)).seconds;
  await ratio("40 types: seconds of --fix over balance", seconds("--fix"), seconds(), 1);
  await timeOf(1000);
  const peak = (types: number) => () => peakMegabytes(sheet(types, 100), "balance");
  await ratio("2,000 types over 200: peak memory of balance", peak(2000), peak(200), 1);
}
