import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { COMMAND, Project, ROOT, until } from "../support/command.js";
import { start } from "../support/processes.js";
import { freePort, REDIS, startRedis, stop } from "../support/redis.js";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");
const commandsOf = (page) =>
  [...textOf(page).matchAll(/^```sh\n([^]*?)^```/gm)].flatMap(([, block]) => block.trim().split("\n"));

/** Stands in for npx. It runs the built command, with fewer games than the docs would have a reader wait for. */
const NPX = `#!/bin/sh
shift
case "$1" in
  run | balance | claims) set -- "$@" --games 4 --workers 1 ;;
  tune) set -- "$@" --set tune.budget=600 --workers 1 ;;
  gate) set -- "$@" --workers 1 ;;
esac
exec "${process.execPath}" "${COMMAND}" "$@"
`;

test.for(PAGES.filter((page) => commandsOf(page).length > 0))(
  "the commands of %s work, in their order",
  async (page, { skip }) => {
    const project = new Project({ "bin/npx": NPX });
    chmodSync(project.path("bin/npx"), 0o755);
    cpSync(join(ROOT, "configs"), project.path("configs"), { recursive: true });
    const { scripts } = JSON.parse(textOf("package.json"));
    const [port, servers] = [await freePort(), []];
    for (const command of commandsOf(page)) {
      // Those that install, test or benchmark the checkout can't run from within its tests.
      const [, script] = /^npm (?:install && npm|run) (\w+)/.exec(command) ?? [];
      if (script) expect(scripts).toHaveProperty(script);
      if (script && script !== "start") continue;
      if (command === "redis-server") {
        skip(!REDIS);
        servers.push(await startRedis(port));
        continue;
      }
      const line = script
        ? scripts.start.replace("node dist/cli.js", "npx sparring")
        : command.replace("localhost:6379", `127.0.0.1:${port}`);
      const running = start("sh", ["-c", `exec ${line}`], {
        cwd: project.folder,
        env: { PATH: `${project.path("bin")}:${process.env.PATH}` },
      });
      if (command.includes("sparring worker"))
        await until(() => running.output.stderr.includes("is waiting")).then(() => servers.push(running));
      else expect(await running.done, `${command}\n${running.output.stderr}`).toMatchObject({ status: 0 });
    }
    await Promise.all(servers.map((server) => stop(server)));
  },
);

test.each(PAGES)("the links and configs that %s names exist", (page) => {
  const links = [...textOf(page).matchAll(/\]\(([^)#]+)/g)].map(([, file]) => join(dirname(page), file));
  const configs = textOf(page).match(/configs\/[\w/-]+\.\w+/g) ?? [];
  expect([...links, ...configs].filter((file) => !existsSync(join(ROOT, file)))).toEqual([]);
});
