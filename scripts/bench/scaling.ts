import { statSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, duel, onWorkers, out, rate, ratio, report, study, timed, type Yardstick } from "./measure.js";
import { explainedWork } from "./work.js";

const usual = (games: number, rest?: object): object =>
  duel("lanes", { type: "documented" }, { type: "random" }, games, rest);
const TWO_WORKERS = onWorkers(2);

export async function threads(yardstick: Yardstick): Promise<void> {
  const native = async (): Promise<number> =>
    (await yardstick("lanes", "documented", "random", 300_000)).games_per_second;
  await ratio(
    "Two workers over one",
    () => rate(usual(1_600_000), TWO_WORKERS),
    () => rate(usual(800_000)),
  );
  await ratio(
    "Two yardsticks at once over one",
    async () => (await Promise.all([native(), native()])).reduce((a, b) => a + b),
    native,
  );
}

const TYPES = ["a", "b", "c", "d", "e", "f"];
const LARGE = {
  lanes: 5,
  cells: 8,
  rounds: 20,
  units: Object.fromEntries(
    TYPES.map((name, i) => [
      name,
      { hp: 4, attack: 2, against: { [TYPES[(i + 1) % 6]]: 2, [TYPES[(i + 5) % 6]]: 0.5 } },
    ]),
  ),
};

async function nanosecondsPerCandidate(games: number, rules: object): Promise<() => Promise<number>> {
  const config = duel("lanes", { type: "documented" }, { type: "documented" }, games, { rules });
  const candidates = (await explainedWork(config, 200, /\((\d+) weighed/)) / 200;
  return async () => 1e9 / (await rate(config)) / candidates;
}

export function sweep(values: number, others: number, games: number): object {
  const axis = (from: number, count: number): object => ({ from, to: from + (count - 1) * 0.05, step: 0.05 });
  return usual(games, {
    sweep: { "rules.units.fire.attack": axis(1.5, values), "rules.units.fire.hp": axis(3.5, others) },
  });
}

export async function overheads(): Promise<void> {
  await ratio(
    "With games.csv over without",
    () => rate(usual(400_000), ["--workers", "1"]),
    () => rate(usual(400_000)),
  );
  await ratio(
    "Larger rules over the default: nanoseconds for a candidate move",
    await nanosecondsPerCandidate(30_000, LARGE),
    await nanosecondsPerCandidate(250_000, {}),
  );
  await ratio(
    "400 variants × 2,000 games over one run of as many",
    () => rate(sweep(20, 20, 2000), TWO_WORKERS),
    () => rate(usual(800_000), TWO_WORKERS),
  );
  const seconds = (run: () => Promise<{ seconds: number }>) => async () => (await run()).seconds;
  const node = seconds(() => timed(process.execPath, ["-e", "0"]));
  await ratio(
    "--help over `node -e 0`: seconds",
    seconds(() => timed(process.execPath, [COMMAND, "--help"])),
    node,
    9,
  );
  await ratio(
    "A 1,000-game run over `node -e 0`: seconds",
    seconds(() => study("run", usual(1000), [])),
    node,
    9,
  );
  await ratio(
    "10,000 variants over 1,000: seconds",
    seconds(() => study("run", sweep(100, 100, 10), [])),
    seconds(() => study("run", sweep(100, 10, 10), [])),
    1,
  );
}

export async function reports(): Promise<void> {
  for (const [name, config] of [
    ["1,000,000 games", usual(1_000_000)],
    ["400 variants", sweep(20, 20, 200)],
  ] as const) {
    await study("run", config, TWO_WORKERS);
    const { seconds } = await timed(process.execPath, [COMMAND, "report", out]);
    report(
      `The report of ${name}`,
      `${seconds.toFixed(1)} s, ${(statSync(join(out, "report.html")).size / 1e6).toFixed(1)} MB`,
    );
  }
}
