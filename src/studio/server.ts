import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { createAdaptorServer } from "@hono/node-server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { streamSSE } from "hono/streaming";
import type { Override } from "../config/overrides.js";
import { messageOf, InputError, codeOf, fileTrouble } from "../contract/errors.js";
import { asset } from "../report/document.js";
import { reportOf } from "../report/report.js";
import { Pool } from "../runner/threads/pool.js";
import { ACTIONS } from "./actions.js";
import { USUAL_FILE, filesOf, withOverrides } from "./beginnings.js";
import { Studio } from "./studio.js";
import { DOWNLOADS, download } from "./take-along.js";
import { Workspace } from "./workspace.js";

const HOST = "127.0.0.1";
const MOST_BYTES = 2 * 2 ** 20;
/** In milliseconds: between two views that a page is sent, and between two looks at the disk. */
const FRAME = 30;
const LOOK = 700;

const digestOf = (text: string): Buffer => createHash("sha256").update(text).digest();

function pageOf(): { html: string; policy: string } {
  const script = asset("studio-page.js");
  return {
    html: `<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,"><title>sparring studio</title><style>${asset("page.css")}${asset("studio.css")}</style></head><body><noscript>The studio needs JavaScript.</noscript><script type="module">${script}</script></body></html>`,
    policy: `default-src 'none'; connect-src 'self'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'; script-src 'sha256-${digestOf(script).toString("base64")}'`,
  };
}

function appOf(studio: Studio, token: string, portOf: () => number): Hono {
  const app = new Hono();
  const page = pageOf();
  app.use(async (context, next) => {
    const hosts = [HOST, "localhost"].map((name) => new URL(`http://${name}:${portOf()}`).host);
    const { host = "", origin } = context.req.header();
    if (!hosts.includes(host) || (origin !== undefined && origin !== `http://${host}`))
      return context.text("The studio answers only its own page.", 403);
    if (!timingSafeEqual(digestOf(context.req.query("token") ?? ""), digestOf(token)))
      return context.text("Open the whole address that `sparring studio` printed.", 403);
    context.header("Cache-Control", "no-store");
    context.header("Referrer-Policy", "no-referrer");
    context.header("X-Content-Type-Options", "nosniff");
    return next();
  });
  app.use(
    bodyLimit({
      maxSize: MOST_BYTES,
      onError: (context) => context.json({ error: `that is more than the limit of ${MOST_BYTES / 2 ** 20} MB` }, 413),
    }),
  );
  app.onError((error, context) =>
    context.json(
      { error: messageOf(error), problems: error instanceof InputError ? error.cause : undefined },
      error instanceof InputError || error instanceof SyntaxError ? 400 : 500,
    ),
  );

  app.get("/", (context) => context.html(page.html, 200, { "Content-Security-Policy": page.policy }));
  // Only ever the latest view, so a slow page has nothing to catch up on.
  app.get("/events", (context) =>
    streamSSE(context, async (stream) => {
      const gone = new AbortController();
      stream.onAbort(() => gone.abort());
      while (!gone.signal.aborted) {
        const changed = once(studio, "change", gone).catch(() => undefined);
        await stream.writeSSE({ data: JSON.stringify(studio.view) });
        await Promise.all([changed, sleep(FRAME)]);
      }
    }),
  );
  app.post("/do/:action", async (context) => {
    const name = context.req.param("action");
    if (!Object.hasOwn(ACTIONS, name)) return context.notFound();
    const action = ACTIONS[name];
    const body: unknown = await context.req.json();
    const answer = await studio.inTurn(async () => {
      try {
        return await action.run(studio, body);
      } finally {
        if (action.refreshes) await studio.refresh();
        studio.emit("change");
      }
    });
    return context.json({ answer });
  });
  app.get("/job-report", (context) =>
    studio.job?.result ? context.html(reportOf(studio.job.result, studio.job.view.command)) : context.notFound(),
  );
  app.get("/download/:name", async (context) => {
    const name = DOWNLOADS.find((each) => each === context.req.param("name"));
    if (!name) return context.notFound();
    const content = await download(name, studio.workspace, studio.agent, studio.pool, context.req.raw.signal);
    return context.body(new Uint8Array(Buffer.from(content)), 200, {
      "Content-Type": "application/octet-stream",
      "Content-Disposition": `attachment; filename="${name}"`,
    });
  });
  return app;
}

/** Serves the studio to this machine alone. `path` is a config or a sheet. */
export async function openStudio(
  path: string | undefined,
  pool: Pool,
  port = 0,
  overrides: readonly Override[] = [],
): Promise<{ address: string; close(): void }> {
  const file = path ?? (existsSync(USUAL_FILE) ? USUAL_FILE : undefined);
  const files = file === undefined ? undefined : await withOverrides(await filesOf(file), overrides);
  const studio = new Studio(pool, files && (await Workspace.open(files))).setMaxListeners(0);
  const token = randomBytes(24).toString("base64url");
  const portOf = (): number => (server.address() as AddressInfo).port;
  const { fetch } = appOf(studio, token, portOf);
  const server = createAdaptorServer({ fetch, overrideGlobalObjects: false }) as Server;
  await once(server.listen(port, HOST), "listening").catch((error: unknown) => {
    throw new InputError(
      `--port ${port}: ${codeOf(error) === "EADDRINUSE" ? "another program uses it; leave the flag out to get a free one" : fileTrouble(error)}`,
    );
  });
  await studio.refresh();
  const looking = setInterval(() => void studio.inTurn(() => studio.followDisk()), LOOK);
  return {
    address: `http://${HOST}:${portOf()}/?token=${token}`,
    close() {
      clearInterval(looking);
      studio.close();
      server.close().closeAllConnections();
    },
  };
}
