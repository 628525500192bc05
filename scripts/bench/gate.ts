import { duel, report, study, type Timed } from "./measure.js";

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
