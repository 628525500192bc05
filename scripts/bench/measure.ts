import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const COMMAND = resolve("dist/cli.js");
export const scratch = mkdtempSync(join(tmpdir(), "sparring-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** With extra certificates to load, Node itself starts three times slower, which would flatter every ratio to it. */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

export interface Timed {
  readonly seconds: number;
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** From start to exit. */
export function timed(file: string, args: string[], allowed = [0]): Promise<Timed> {
  const began = performance.now();
  return new Promise((done, fail) =>
    execFile(file, args, { env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) => {
      const status = Number(error?.code ?? 0);
      if (allowed.includes(status)) done({ seconds: (performance.now() - began) / 1000, status, stdout, stderr });
      else fail(new Error(`${file} ${args.join(" ")}: ${stderr || error?.message}`));
    }),
  );
}

export const out = join(scratch, "out");

export function study(command: string, config: object, flags: string[], nodeFlags: string[] = []): Promise<Timed> {
  const file = join(scratch, "config.json");
  writeFileSync(file, JSON.stringify(config));
  rmSync(out, { recursive: true, force: true });
  const args = [
    ...nodeFlags,
    COMMAND,
    command,
    file,
    "--out",
    out,
    ...(command === "export" ? [] : ["--quiet"]),
    ...flags,
  ];
  return timed(process.execPath, args, command === "gate" ? [0, 1, 3] : [0]);
}

export const duel = (game: string, agent: object, opponent: object, games: number, rest: object = {}): object => ({
  game,
  agents: { agent, opponent },
  games,
  ...rest,
});

export const onWorkers = (workers: number): string[] => ["--workers", String(workers), "--no-games-csv"];
export const ONE_WORKER = onWorkers(1);

/** Games a second of the built command, start-up and files included. */
export async function rate(config: object, flags = ONE_WORKER): Promise<number> {
  const { seconds } = await study("run", config, flags);
  return JSON.parse(readFileSync(join(out, "run.json"), "utf8")).timings.games / seconds;
}

/** Games a second on each worker, less the time of a run of two games. */
export async function playRate(config: object, workers = 1): Promise<number> {
  const flags = onWorkers(workers);
  const { seconds: startUp } = await study("run", { ...config, games: 2 }, flags);
  const { seconds } = await study("run", config, flags);
  return JSON.parse(readFileSync(join(out, "run.json"), "utf8")).timings.games / (seconds - startUp) / workers;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const REPEATS = Number(process.env.REPEATS ?? 3);
const short = (value: number): string =>
  Number(value.toPrecision(3)).toLocaleString("en-US", { maximumFractionDigits: 4 });

/** Measures two things in turn, several times, and prints the median of their ratios. */
export async function ratio(
  name: string,
  ours: () => Promise<number>,
  base: () => Promise<number>,
  repeats = REPEATS,
): Promise<void> {
  const pairs: number[][] = [];
  for (let i = 0; i < repeats; i++) pairs.push([await ours(), await base()]);
  const [a, b] = [0, 1].map((side) => short(median(pairs.map((pair) => pair[side]))));
  report(name, `${median(pairs.map(([x, y]) => x / y)).toFixed(2)} ×  (${a} against ${b})`);
}

export const inPercent = (rate: number): string => `${(100 * rate).toFixed(1)}%`;

export function report(name: string, figure: string): void {
  console.log(`${name.padEnd(68)} ${figure}`);
}

export type Yardstick = (...args: (string | number)[]) => Promise<Record<string, number>>;
