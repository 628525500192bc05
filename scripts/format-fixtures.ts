// Writes the fixtures of today's `formatVersion`, for tests/store/formats.test.ts. A released format's are never written again.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { formatVersion } from "../src/util/version.js";

const command = resolve("dist/cli.js");
const { run } = await import(pathToFileURL("dist/index.js").href);
const folder = `tests/fixtures/formats/v${formatVersion}`;

// It fails if the folder is there.
mkdirSync(folder);
copyFileSync("tests/fixtures/formats/v1/config.json", `${folder}/config.json`);
process.chdir(folder);
for (const words of ["run config.json --out run", "gate config.json --update --out gate"])
  execFileSync(process.execPath, [command, ...words.split(" "), "--quiet"]);

const stop = new AbortController();
await run("config.json", {
  out: "unfinished",
  games: 40,
  set: { records: false, "output.gamesCsv": false },
  workers: 1,
  signal: stop.signal,
  onProgress: ({ played }: { played: number }) => played > 0 && stop.abort(),
}).catch((error: unknown) => {
  if (error !== stop.signal.reason) throw error;
});
