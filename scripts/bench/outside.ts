import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { duel, out, playRate, ratio, report, study } from "./measure.js";

const DOCUMENTED = { type: "documented" };
const plugin = (name: string): object => ({ type: resolve(`scripts/bench/synthetic/${name}.mjs`) });

export async function outside(): Promise<void> {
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
