import { pluginHashes, setupFrom } from "../../config/match.js";
import type { Plan } from "../../config/plan.js";
import { InputError } from "../../core/errors.js";
import { csvHeader } from "../../output/csv.js";
import { distinctGames } from "../../runner/figures.js";
import type { Job } from "../../runner/job.js";
import { gameColumns } from "../../runner/rows.js";
import type { Tally } from "../../runner/tally.js";
import { GAMES, RECORDS } from "../../store/manifest.js";
import { type PlayedMatchup, subjectOf } from "../../store/result.js";
import type { Study } from "../study.js";
import { tellingGames, TOLD_MATCHUPS } from "../telling.js";
import { concludeRun } from "./conclusion.js";
import { runTableNames } from "./tables.js";

/** The `index`th of `count` equal shares, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export interface RunDetails {
  readonly shard?: Shard;
}

export function parseShard(text: string): Shard {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(text.trim()) ?? []).map(Number);
  if (index >= 1 && index <= count && count <= 1000) return { index, count };
  throw new InputError(
    `--shard ${text}: expected a share such as 2/4, from 1/N to N/N, with N up to the limit of 1,000`,
  );
}

/** The pairs of every matchup that fall to a shard. */
export function shareOf(games: number, { index, count }: Shard = { index: 1, count: 1 }): { from: number; to: number } {
  const edge = (shares: number): number => Math.ceil(((games / 2) * shares) / count);
  return { from: edge(index - 1), to: edge(index) };
}

export function runStudy(plan: Plan, shard?: Shard): Study<RunDetails> {
  const { config, game, variants } = plan;
  const { output, records } = config;
  const share = shareOf(config.games, shard);
  const plugins = pluginHashes(plan);
  const jobs = variants
    .flatMap((variant) => plan.matchups.map((names) => ({ variant, names })))
    .map(({ variant, names }, i): Job => ({
      setup: setupFrom(config, plugins, variant.settings, names),
      ...share,
      variant: variant.name,
      firstGame: 1 + i * config.games,
      csv: output.gamesCsv ? { dialect: output.csv, swept: Object.values(variant.swept) } : undefined,
      records,
      examples: i < TOLD_MATCHUPS,
    }));
  const headers = {
    ...(output.gamesCsv && { [GAMES]: csvHeader(gameColumns(game, Object.keys(variants[0].swept)), output.csv) }),
    ...(records && { [RECORDS]: "" }),
  };
  return {
    name: "run",
    suffix: shard ? `-shard-${shard.index}-of-${shard.count}` : "",
    options: { shard },
    files: [...runTableNames(game).map((name) => `${name}.csv`), ...Object.keys(headers)],
    headers,
    async conduct(session) {
      session.expect(2 * (share.to - share.from) * jobs.length);
      const matchups: PlayedMatchup[] = [];
      for await (const tally of session.play(jobs))
        matchups.push(playedMatchup(jobs[matchups.length], tally, shard !== undefined));
      const games = await tellingGames(
        session,
        matchups.map(({ tally }, i) => ({ job: jobs[i], tally })),
      );
      return { ...concludeRun(subjectOf(plan), game.bookkeeping, matchups), details: { shard }, games };
    },
  };
}

export function playedMatchup({ setup, variant, firstGame = 1 }: Job, tally: Tally, keepSketch = false): PlayedMatchup {
  const [agent, opponent] = setup.names;
  return {
    variant,
    agent,
    opponent,
    firstGame,
    distinctGames: distinctGames(tally),
    tally: keepSketch ? tally : { ...tally, sketch: "" },
  };
}
