import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { duel, out, playRate, ratio, report, study } from "./measure.js";

const DOCUMENTED = { type: "documented" };
const plugin = (name: string): object => ({ type: resolve(`scripts/bench/synthetic/${name}.mjs`) });

/** Answers a second of the same bot, to a program that does nothing but ask. */
async function bareExchanges([program, ...args]: string[]): Promise<number> {
  const child = spawn(program, args);
  const line = `${JSON.stringify({ legal: new Array(80).fill("water@a1") })}\n`;
  const exchange = async (times: number): Promise<void> => {
    for (let i = 0; i < times; i++)
      await new Promise((done) => child.stdout.once("data", done) && child.stdin.write(line));
  };
  await exchange(1000);
  const began = performance.now();
  await exchange(30_000);
  child.stdin.end();
  return 30_000_000 / (performance.now() - began);
}

export async function outside(): Promise<void> {
  const bot = { type: "process", command: [process.execPath, resolve("scripts/bench/synthetic/bot.mjs")] };
  // Its first legal move is a deployment, so it answers once a round.
  const answers = (workers: number) => async (): Promise<number> =>
    8 * (await playRate(duel("lanes", bot, DOCUMENTED, 12_000 * workers), workers));
  const bare = (): Promise<number> => bareExchanges(bot.command);
  await ratio("A Node bot in Lanes: answers a second, over a bare exchange of lines", answers(1), bare);
  await ratio("The same on each of two workers", answers(2), bare);
  const speed = (name: string) => () => playRate(duel("lanes", DOCUMENTED, plugin(name), 60_000));
  await ratio("A plug-in behind promises over one without", speed("picks-later"), speed("picks"));

  await study("export", duel("lanes", DOCUMENTED, DOCUMENTED, 2), ["--agent", "agent"]);
  const ai = createRequire(import.meta.url)(join(out, "ai.js"));
  const times = Array.from({ length: 200 }, () => {
    const began = performance.now();
    ai.turn({
      round: 5,
      position: "KI23Wasser KI32Feuer KI44Pflanze KI21Feuer 44Feuer 22Wasser 33Pflanze 35Feuer 2Basis KI3Basis",
    });
    return performance.now() - began;
  });
  report(
    "ai.js: milliseconds for the first turn, and for a later one",
    `${times[0].toFixed(1)}, ${(times.slice(1).reduce((a, b) => a + b) / 199).toFixed(2)}`,
  );
}
