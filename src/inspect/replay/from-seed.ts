import type { Plan } from "../../config/plan.js";
import type { GameRecord } from "../../config/read/records.js";
import { InputError } from "../../contract/errors.js";
import { isPlayedWhole, NEEDS_MOVES } from "../../contract/game.js";
import { GameFault } from "../../engine/game-fault.js";
import { modulesOf } from "../../games/registry.js";
import { isCommandKey } from "../../match/outside.js";
import { seatingsOf } from "../../match/seating.js";
import type { Plugin } from "../../plugins/inspect.js";
import { type Job, tracing } from "../../runner/job.js";
import { gameNumber } from "../../runner/pairs.js";
import { Pool } from "../../runner/threads/pool.js";
import { isModule } from "../../util/paths.js";
import { variantPrefix } from "../../util/text.js";
import { ofRecord, type Replay } from "./from-record.js";

/** Stored files name modules, but only the config that the user gives may lead to one. */
function pluginsFor({ spec }: Job, plan?: Plan): { found: Map<string, Plugin>; warnings: string[] } {
  const paths = modulesOf(spec).filter((path) => Object.hasOwn(spec.plugins, path));
  const known = plan?.catalog.plugins ?? new Map<string, Plugin>();
  const found = new Map<string, Plugin>();
  for (const path of paths) {
    const plugin = [...known.values()].find(({ hash }) => hash === spec.plugins[path]) ?? known.get(path);
    if (!plugin)
      throw new InputError(
        `this game needs ${isCommandKey(path) ? "" : "the module "}${path}, and a stored run never loads code by itself; ${plan ? "the config doesn't use it" : "name its config with --config"}`,
      );
    found.set(path, plugin);
  }
  const changed = [...found].filter(([path, { hash }]) => hash !== spec.plugins[path]);
  return { found, warnings: changed.map(([path]) => `${path} has changed since the run`) };
}

async function playRun(pool: Pool, job: Job, index: number, run: number, plan?: Plan): Promise<Replay> {
  const { signal } = new AbortController();
  const { transcript: whole, fault } = await pool.play(tracing(job, index, run), signal);
  // A thread that had to be stopped took its transcript with it.
  const transcript = whole ?? (await pool.play(tracing(job, index, run, fault?.moves), signal)).transcript;
  const error = fault && new GameFault(job, fault);
  if (!transcript) throw error;
  const { seats } = transcript;
  const title = `Game ${gameNumber(job, index)}: ${variantPrefix(job.variant)}${seats.join(" – ")}${seats.length === 1 ? ", alone" : ""}`;
  const record = {
    game: isModule(job.spec.game) ? (plan?.game.name ?? "") : job.spec.game,
    rules: job.spec.rules as GameRecord["rules"],
    ...transcript.setting,
    moves: transcript.steps.map(({ move }) => move),
    place: title,
  };
  const verdict: Replay["verdict"] = () => ofRecord(record, plan).verdict();
  return { title, transcript: () => transcript, verdict, warnings: [], fault: error };
}

/** One game. With one seat, that is the agent's run and then the opponent's. */
export async function playAgain(stored: Job, index: number, plan?: Plan): Promise<Replay[]> {
  if (isCommandKey(stored.spec.game) || (plan && isModule(stored.spec.game) && isPlayedWhole(plan.game)))
    throw new InputError(NEEDS_MOVES);
  const { found, warnings } = pluginsFor(stored, plan);
  const plugins = Object.fromEntries([...found].map(([path, { hash }]) => [path, hash]));
  const job = { ...stored, spec: { ...stored.spec, plugins } };
  const pool = new Pool(1).allow(found.values());
  try {
    const first = { ...(await playRun(pool, job, index, 0, plan)), warnings };
    const runs = seatingsOf(first.transcript().seats.length, job.spec)(index).length;
    return runs === 1 || first.fault ? [first] : [first, await playRun(pool, job, index, 1, plan)];
  } finally {
    await pool.close();
  }
}
