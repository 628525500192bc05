import type { Config } from "../../config/plan.js";
import { builtInGames } from "../../games/registry.js";
import { distinctGames } from "../../runner/figures.js";
import { mergeTallies } from "../../runner/tally.js";
import { GAMES, RECORDS } from "../../store/manifest.js";
import type { PlayedMatchup, TellingGame } from "../../store/result.js";
import type { Stage } from "../../store/stage.js";
import { deliverTo, type Notify, withOutput } from "../deliver.js";
import { concludeRun } from "../run/conclusion.js";
import type { Conclusion } from "../study.js";
import { copyLines, gameLines, recordLines } from "./lines.js";
import { readShards, type StoredShard } from "./shards.js";

interface MergeOptions extends Partial<Config["output"]> {
  readonly out: string;
  readonly command?: string;
  readonly onNotice?: Notify;
}

/** Joins shards into the folder that one run would have written. */
export async function merge(
  folders: readonly string[],
  options: MergeOptions,
): Promise<{ name: string; conclusion: Conclusion }> {
  const shards = await readShards(folders, options.out);
  const [{ result: first }] = shards;
  const lacking = shards.find(({ manifest }) => !manifest.files.includes(GAMES));
  if (lacking && shards.some(({ manifest }) => manifest.files.includes(GAMES)))
    options.onNotice?.(`${lacking.folder} has no ${GAMES}, so the merged run has none.`);
  const subject = withOutput(first, { ...options, gamesCsv: !lacking });

  const matchups = first.matchups.map((matchup, i): PlayedMatchup => {
    const tally = shards.map(({ result }) => result.matchups[i].tally).reduce(mergeTallies);
    return { ...matchup, distinctGames: distinctGames(tally), tally: { ...tally, sketch: "" } };
  });
  const concluded = concludeRun(subject, builtInGames.get(first.game.name)?.bookkeeping, matchups);
  const conclusion = { ...concluded, details: {}, games: tellingGamesOf(shards) };
  const files = [...(lacking ? [] : [GAMES]), ...(first.config.records ? [RECORDS] : [])];
  const write = async (stage: Stage): Promise<void> => {
    if (!lacking) await copyLines(stage, GAMES, gameLines(shards, subject));
    if (first.config.records) await copyLines(stage, RECORDS, recordLines(shards));
  };
  await deliverTo(
    options.out,
    "run",
    subject,
    conclusion,
    { ...options, playVersion: shards[0].manifest.playVersion },
    { files, write },
  );
  return { name: first.config.name, conclusion };
}

/** No game is played here, so the viewer gets those of the first shard, which has the first games of every matchup. */
function tellingGamesOf([{ result }]: readonly StoredShard[]): TellingGame[] {
  return result.games.map((game) => ({ ...game, title: `${game.title}, of the first shard` }));
}
