import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setupFrom } from "../../config/match.js";
import { isModule } from "../../config/paths.js";
import type { Plan } from "../../config/plan.js";
import type { Plugin } from "../../config/plugins.js";
import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import { isObject } from "../../core/json.js";
import { otherSeat, scoreOf } from "../../core/state.js";
import { agentSeatOf } from "../../core/referee.js";
import { grouped } from "../../core/text.js";
import { playVersion } from "../../core/version.js";
import { builtInGames } from "../../games/registry.js";
import type { Job } from "../../runner/job.js";
import { Pool } from "../../runner/pool.js";
import { figureNames } from "../../runner/scorecard.js";
import { Scribe, type Transcript } from "../../runner/transcript.js";
import { readFault } from "../../store/fault.js";
import { GamesReader } from "../../store/games-csv.js";
import { GAMES, RECORDS } from "../../store/manifest.js";
import { readStored, type Stored, variantsOf } from "../../store/result.js";
import { variantPrefix } from "../cautions.js";
import { shareOf, type Shard } from "../run/run.js";
import { GameFault, tracing } from "../session.js";
import { checkRecord, gameOf, type Verdict } from "./check-record.js";
import { type GameRecord, readRecords } from "./records.js";

export interface Replay {
  readonly title: string;
  /** Made only when asked for. */
  transcript(): Transcript;
  verdict(): Verdict;
  readonly warnings: readonly string[];
  /** What broke the game off, after the moves that the transcript has. */
  readonly fault?: GameFault;
}

/** The games that may be loaded: the built-in ones, and that of a config which the user has named. */
function gamesWith(plan?: Plan): ReadonlyMap<string, Game> {
  return plan ? new Map([...builtInGames, [plan.game.name, plan.game]]) : builtInGames;
}

function ofRecord(record: GameRecord, plan: Plan | undefined, warnings: readonly string[] = []): Replay {
  const game = gameOf(record, gamesWith(plan));
  const { rules, verdict } = checkRecord(record, game);
  return {
    title: `${record.number === undefined ? "A game" : `Game ${record.number}`} of ${game.name}, from ${record.place}`,
    transcript() {
      const scribe = new Scribe(game, rules);
      checkRecord(record, game, scribe);
      return scribe.finish(record.seats ?? []);
    },
    verdict: () => verdict,
    warnings,
  };
}

/** The record with that `number`; where records have none, the one in that place. */
async function findRecord(file: string, number: number): Promise<GameRecord> {
  let place = 0;
  const mayBeIt = (text: string): boolean => {
    place++;
    return Number(/"number"\s*:\s*(\d+)/.exec(text)?.[1] ?? place) === number;
  };
  for await (const record of readRecords(file, mayBeIt)) return record;
  throw new InputError(`${file} has no game ${number}`);
}

/** Each record of a file, or one game of a file or of an output folder. */
export async function* replays(path: string, number: number | undefined, plan?: Plan): AsyncGenerator<Replay> {
  if (existsSync(path) && statSync(path).isDirectory()) {
    if (number === undefined) throw new InputError(`${path} is a folder; say which of its games with --game N`);
    yield await ofFolder(path, number, plan);
  } else if (number !== undefined) yield ofRecord(await findRecord(path, number), plan);
  else for await (const record of readRecords(path)) yield ofRecord(record, plan);
}

async function ofFolder(folder: string, number: number, plan?: Plan): Promise<Replay> {
  const broken = await readFault(folder);
  if (broken?.playVersion === playVersion && (broken.job.firstGame ?? 1) + broken.index === number)
    return playAgain(broken.job, broken.index, plan);

  const stored = await readStored(folder);
  const { result, manifest } = stored;
  if (result.study !== "run")
    throw new InputError(
      `${folder} holds a ${result.study}, and only the games of a run are numbered; \`sparring report\` shows some of its games`,
    );
  const matchup = number >= 1 ? result.matchups[Math.floor((number - 1) / result.config.games)] : undefined;
  if (!matchup)
    throw new InputError(
      `--game ${number}: ${folder} has the games 1 to ${grouped(result.matchups.length * result.config.games)}`,
    );
  if (manifest.playVersion !== playVersion) {
    const why = `${folder} was played with playVersion ${manifest.playVersion}, and this sparring plays ${playVersion}`;
    if (!manifest.files.includes(RECORDS))
      throw new InputError(`${why}, so its seed would give another game; and it has no ${RECORDS}`);
    return ofRecord(await findRecord(join(folder, RECORDS), number), plan, [
      `${why}, so this is the stored record, without the agents' reasoning`,
    ]);
  }

  const { variant, agent, opponent, firstGame } = matchup;
  const { settings } = variantsOf(result).find(({ name }) => name === variant) ?? { settings: result.config };
  const job = {
    setup: setupFrom(result.config, result.plugins, settings, [agent, opponent]),
    variant,
    firstGame,
    from: 0,
    to: 0,
  };
  const replay = await playAgain(job, number - firstGame, plan);
  return replay.fault
    ? replay
    : { ...replay, warnings: [...replay.warnings, ...(await mismatches(stored, job, number, replay.transcript()))] };
}

function modulesIn(value: unknown): string[] {
  if (!isObject(value)) return [];
  return [
    ...(typeof value.type === "string" && isModule(value.type) ? [value.type] : []),
    ...Object.values(value).flatMap(modulesIn),
  ];
}

/** Stored files name modules, but only the config that the user gives may lead to one. */
function pluginsFor({ setup }: Job, plan?: Plan): { found: Map<string, Plugin>; warnings: string[] } {
  const paths = [setup.game, ...setup.agents.flatMap(modulesIn)].filter((path) => Object.hasOwn(setup.plugins, path));
  const known = plan?.catalog.plugins ?? new Map<string, Plugin>();
  const found = new Map<string, Plugin>();
  for (const path of paths) {
    const plugin = [...known.values()].find(({ hash }) => hash === setup.plugins[path]) ?? known.get(path);
    if (!plugin)
      throw new InputError(
        `this game needs the module ${path}, and a stored run never loads code by itself; ${plan ? "the config doesn't use it" : "name its config with --config"}`,
      );
    found.set(path, plugin);
  }
  return {
    found,
    warnings: [...found]
      .filter(([path, { hash }]) => hash !== setup.plugins[path])
      .map(([path]) => `${path} has changed since the run`),
  };
}

async function playAgain(stored: Job, index: number, plan?: Plan): Promise<Replay> {
  const { found, warnings } = pluginsFor(stored, plan);
  const job = {
    ...stored,
    setup: { ...stored.setup, plugins: Object.fromEntries([...found].map(([path, { hash }]) => [path, hash])) },
  };
  const pool = new Pool(1).allow(found.values());
  try {
    const { signal } = new AbortController();
    const { transcript: whole, fault } = await pool.play(tracing(job, index), signal);
    // A thread that had to be stopped took its transcript with it.
    const transcript = whole ?? (await pool.play(tracing(job, index, fault?.moves), signal)).transcript;
    const error = fault && new GameFault(job, fault);
    if (!transcript) throw error;
    const title = `Game ${(job.firstGame ?? 1) + index}: ${variantPrefix(job.variant)}${transcript.seats.join(" – ")}`;
    const record = {
      game: isModule(job.setup.game) ? (plan?.game.name ?? "") : job.setup.game,
      rules: job.setup.rules as GameRecord["rules"],
      moves: transcript.steps.map(({ move }) => move),
      place: title,
    };
    return {
      title,
      transcript: () => transcript,
      verdict: () => ofRecord(record, plan).verdict(),
      warnings,
      fault: error,
    };
  } finally {
    await pool.close();
  }
}

/** Where the game just played differs from its row of games.csv. */
async function mismatches(
  stored: Stored,
  { setup, firstGame = 1 }: Job,
  number: number,
  { outcome, metrics, steps }: Transcript,
): Promise<string[]> {
  const { config, game, details } = stored.result;
  const { from, to } = shareOf(config.games, details.shard as Shard | undefined);
  const index = number - firstGame;
  if (!outcome || !stored.manifest.files.includes(GAMES) || index < 2 * from || index >= 2 * to) return [];
  const reader = new GamesReader(stored.folder, stored.result);
  try {
    const row = await reader.row(number);
    const seat = agentSeatOf(index, setup.swapSeats);
    const now = [
      scoreOf(outcome, seat),
      steps.length,
      ...[seat, otherSeat(seat)].flatMap((each) => game.metrics.map((name) => metrics[each][name])),
    ];
    const then = [row.score, ...row.figures];
    const changes = ["score", ...figureNames(game.metrics)].flatMap((name, i) =>
      Math.abs(now[i] - then[i]) > 0.00051 ? `${name} is ${now[i]}, not ${then[i]}` : [],
    );
    return changes.length > 0 ? [`the replayed game differs from the stored one: ${changes.join("; ")}`] : [];
  } catch (error) {
    if (error instanceof InputError) return [`it could not be compared with the stored result: ${error.message}`];
    throw error;
  } finally {
    await reader.close();
  }
}
