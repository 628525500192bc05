import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../contract/errors.js";
import { firstFew } from "../../engine/answers.js";
import { type Doubt, doubtAbout, gravest, type Question } from "../../engine/evidence.js";
import type { Conclusion } from "../../engine/study.js";
import { GAMES } from "../../runner/collectors/games-csv.js";
import { judgedBy, WINS } from "../../runner/tally/measure.js";
import { seatsIn } from "../../runner/tally/places.js";
import { gamesOf } from "../../runner/tally/tally.js";
import { GamesReader } from "../../store/games-csv.js";
import type { Stored } from "../../store/read-result.js";
import type { PlayedMatchup } from "../../store/result.js";
import { type Shard, shareOf } from "../../studies/run/shard.js";
import type { Difference } from "../../util/json.js";
import { listOf } from "../../util/text.js";
import { changesOf, sharedColumns } from "./changes.js";
import { type CompareDetails, concludeComparison, matchupName } from "./conclusion.js";
import { comparePairs } from "./pairing.js";
import type { Compared } from "./verdicts.js";

/** Some matchups of a run, each under the name by which the other side's are matched. */
interface Selection {
  readonly stored: Stored;
  readonly label: string;
  readonly matchups: ReadonlyMap<string, PlayedMatchup>;
}

type RunConclusion = Conclusion<CompareDetails>;

function select(stored: Stored, variant?: string): Selection {
  const played = stored.result.matchups.filter(
    (matchup) => gamesOf(matchup.tally) > 0 && (variant ?? matchup.variant) === matchup.variant,
  );
  const keyOf = (matchup: PlayedMatchup): string =>
    JSON.stringify([variant === undefined && matchup.variant, matchup.agent, matchup.opponent]);
  return {
    stored,
    label: variant ?? stored.folder,
    matchups: new Map(played.map((matchup) => [keyOf(matchup), matchup])),
  };
}

/** Where one run has no variants and shares no matchup with the other, it stands against each of the other's. */
function matched(before: Selection, after: Selection): [Selection, Selection] {
  const spread = (plain: Selection, varied: Selection): Selection => {
    const twins = [...varied.matchups].flatMap(([key, { agent, opponent }]) => {
      const twin = [...plain.matchups.values()].find((own) => own.agent === agent && own.opponent === opponent);
      return twin ? [[key, twin] as const] : [];
    });
    return twins.length > 0 ? { ...plain, matchups: new Map(twins) } : plain;
  };
  if ([...before.matchups.keys()].some((key) => after.matchups.has(key))) return [before, after];
  const [isOldPlain, isNewPlain] = [before, after].map(({ stored }) => stored.result.variants.length === 1);
  return isOldPlain ? [spread(before, after), after] : [before, isNewPlain ? spread(after, before) : after];
}

export const compareRuns = (
  before: Stored,
  after: Stored,
  differences: readonly Difference[],
): Promise<RunConclusion> => compare(...matched(select(before), select(after)), differences);

export const compareRunVariants = (
  stored: Stored,
  [old, now]: readonly string[],
  differences: readonly Difference[],
): Promise<RunConclusion> => compare(select(stored, old), select(stored, now), differences);

const pairsOf = ({ result }: Stored): { from: number; to: number } =>
  shareOf(result.config.games, result.details.shard as Shard | undefined);

/** Why two runs can't be compared pair by pair, if they can't. */
function obstacle(before: Stored, after: Stored): string | undefined {
  const [old, now] = [before, after].map(({ result }) => result.config);
  const lacking = [before, after].find(
    ({ folder, manifest }) => !manifest.files.includes(GAMES) || !existsSync(join(folder, GAMES)),
  );
  if (old.seed !== now.seed) return "the seeds differ";
  if (old.swapSeats !== now.swapSeats) return "only one of them swaps seats";
  return lacking && `${lacking.folder} has no ${GAMES}`;
}

async function compare(
  before: Selection,
  after: Selection,
  changedConfig: readonly Difference[],
): Promise<RunConclusion> {
  const readers = [before, after].map(({ stored }) => new GamesReader(stored.folder, stored.result));
  const from = Math.max(pairsOf(before.stored).from, pairsOf(after.stored).from);
  const to = Math.min(pairsOf(before.stored).to, pairsOf(after.stored).to);
  let unpaired = from < to ? obstacle(before.stored, after.stored) : "they are different shards";
  const compared: Compared[] = [];
  for (const [key, old] of before.matchups) {
    const now = after.matchups.get(key);
    if (!now) continue;
    const [a, b] = [old, now].map((matchup, i) => ({
      // A stored tally is unpacked whenever it is read, so it is read once.
      matchup: { ...matchup, tally: { ...matchup.tally } },
      game: [before, after][i].stored.result.game,
      reader: readers[i],
    }));
    const columns = sharedColumns(a, b);
    const doubt = (question: Question): Doubt | undefined =>
      gravest([a, b].map(({ matchup }) => doubtAbout(matchup.tally, question, matchup.distinctGames)));
    const paired = unpaired
      ? undefined
      : await comparePairs(a, b, columns, from, to).catch((error: unknown) => {
          if (!(error instanceof InputError)) throw error;
          unpaired = error.message;
          return undefined;
        });
    compared.push({
      variant: old.variant === now.variant ? now.variant : `${old.variant} → ${now.variant}`,
      agent: now.agent,
      opponent: now.opponent,
      changes: changesOf(a, b, columns, paired?.changes, to - from),
      paired: paired !== undefined,
      firstDifference: paired?.firstDifference,
      measure: columns.includes("margin_mean") ? judgedBy([a.matchup.tally, b.matchup.tally]) : WINS,
      swapSeats: now.tally.swapSeats,
      seats: seatsIn(b.matchup.tally),
      games: Math.min(gamesOf(old.tally), gamesOf(now.tally)),
      doubts: { figure: doubt("figure"), length: doubt("length"), place: doubt("place"), wins: doubt("wins") },
    });
  }
  await Promise.all(readers.map((reader) => reader.close()));
  const onlyIn = (own: Selection, other: Selection): string[] =>
    [...own.matchups].flatMap(([key, matchup]) => (other.matchups.has(key) ? [] : matchupName(matchup)));
  if (compared.length === 0) {
    const has = (own: Selection, other: Selection): string =>
      `${own.label} has ${listOf(firstFew(onlyIn(own, other), 3, "matchups")) || "none"}`;
    throw new InputError(`there is no matchup to compare: ${has(before, after)}, and ${has(after, before)}`);
  }
  const sides = {
    old: before.label,
    new: after.label,
    onlyInOld: onlyIn(before, after),
    onlyInNew: onlyIn(after, before),
  };
  return concludeComparison(compared, sides, changedConfig, unpaired);
}
