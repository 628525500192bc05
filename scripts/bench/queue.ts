import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { Redis } from "ioredis";
import { COMMAND, duel, rate, ratio, report, study } from "./measure.js";

const GAMES = 5_000_000;
const PRINT_CPU = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.cpuUsage())))`;

/** A run with games.csv through a Redis and one worker process on this machine, against the local pool. */
export async function queue(): Promise<void> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  probe.close();
  const url = `redis://127.0.0.1:${port}`;
  const server = spawn("redis-server", ["--bind", "127.0.0.1", "--port", String(port), "--save", ""], {
    stdio: "ignore",
  });
  if (
    await once(server, "spawn").then(
      () => false,
      () => true,
    )
  )
    return console.log('Skipped "queue": there is no redis-server.');
  const worker = spawn(process.execPath, [COMMAND, "worker", "--queue", url], { stdio: "ignore" });
  const redis = new Redis(url).on("error", () => undefined);
  const config = (games: number): object => duel("lanes", { type: "documented" }, { type: "random" }, games);
  try {
    await ratio(
      "Through the queue over the local pool, games a second",
      () => rate(config(GAMES), ["--queue", url]),
      () => rate(config(GAMES), []),
    );
    for (const flags of [[], ["--no-games-csv"]]) {
      const cpuOf = async (games: number): Promise<number> => {
        await redis.config("RESETSTAT");
        const { user, system } = JSON.parse(
          (await study("run", config(games), ["--queue", url, ...flags], ["--import", PRINT_CPU])).stderr
            .trim()
            .split("\n")
            .at(-1) ?? "",
        );
        return (user + system) / 1000;
      };
      const idle = await cpuOf(2);
      const busy = await cpuOf(1_500_000);
      const info = await redis.info("all");
      const [batches, bytes] = [/cmdstat_multi:calls=(\d+)/, /total_net_input_bytes:(\d+)/].map((pattern) =>
        Number(pattern.exec(info)?.[1]),
      );
      report(
        `For each of ${batches} batches ${flags.length > 0 ? "without" : "with"} games.csv`,
        `${(bytes / batches / 1000).toFixed(0)} kB, ${((busy - idle) / batches).toFixed(1)} ms of the coordinator`,
      );
    }
  } finally {
    redis.disconnect();
    worker.kill("SIGKILL");
    server.kill("SIGKILL");
  }
}
