import { pluginHashes, setupFrom } from "../../config/match.js";
import type { Plan } from "../../config/plan.js";
import { csvHeader } from "../../output/csv.js";
import { distinctGames } from "../../runner/figures.js";
import type { Job } from "../../runner/job.js";
import { gameColumns } from "../../runner/rows.js";
import type { Tally } from "../../runner/tally.js";
import { GAMES, RECORDS } from "../../store/manifest.js";
import type { PlayedMatchup } from "../../store/result.js";
import { subjectOf } from "../../store/subject.js";
import type { Study } from "../study.js";
import { tellingGames, TOLD_MATCHUPS } from "../telling.js";
import { concludeRun } from "./conclusion.js";
import { type Shard, shareOf } from "./shard.js";
import { runTableNames } from "./tables.js";

interface RunDetails {
  readonly shard?: Shard;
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

function playedMatchup({ setup, variant, firstGame = 1 }: Job, tally: Tally, keepSketch = false): PlayedMatchup {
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
