import type { Variant } from "../../config/variants.js";
import { intervalCells, type Row, type Table, tableOf } from "../../contract/table.js";
import { intervalColumns } from "../../engine/columns.js";
import { type Doubt, doubtAbout } from "../../engine/evidence.js";
import { rateOf } from "../../runner/tally/figures.js";
import { gamesOf } from "../../runner/tally/tally.js";
import { clamped, complement, type Interval, Z95, ZERO } from "../../stats/intervals.js";
import { patternOf, weightedSum } from "../../stats/shared-luck.js";
import { zFor } from "../../stats/significance.js";
import type { PlayedMatchup } from "../../store/result.js";
import type { StoredPlan } from "../../store/stored-plan.js";
import { groupsOf } from "../../util/lists.js";

export const isSweep = ([{ swept }]: readonly Pick<Variant, "swept">[]): boolean => Object.keys(swept).length > 0;

/** One setting of a sweep, beside the best one. */
export interface Standing {
  readonly matchup: PlayedMatchup;
  readonly swept: Row;
  readonly score: Interval;
  /** The best score less this one. Its interval allows for the best having been picked. */
  readonly behind: Interval;
  readonly verdict: "best" | "unclear" | "worse" | "no verdict";
  readonly doubt?: Doubt;
}

/** All settings of one matchup under one of the config's variants, from one agent's side. */
export interface Contest {
  readonly family: string;
  readonly agent: string;
  readonly opponent: string;
  /** The agent's, where the seats aren't swapped. */
  readonly seat: 1 | 2;
  /** Whether it is seen from the side whose options are swept. */
  readonly isMain: boolean;
  readonly standings: readonly Standing[];
}

type Entry = Pick<Standing, "matchup" | "swept">;

function standingsOf(entries: readonly Entry[], seat: 1 | 2): Standing[] {
  // Any of them might have come out best, so every two are compared.
  const z = zFor(0.05 / Math.max(1, (entries.length * (entries.length - 1)) / 2));
  const scored = entries.map((entry) => {
    const { tally, distinctGames } = entry.matchup;
    const [score, wide] = [Z95, z]
      .map((each) => rateOf(tally, "score", each))
      .map((own) => (seat === 1 ? own : complement(own)));
    return {
      ...entry,
      score,
      doubt: doubtAbout(tally, "strength", distinctGames),
      term: { interval: wide, pattern: patternOf(tally.groups, seat === 1 ? 1 : -1) },
    };
  });
  const sound = scored.filter(({ doubt }) => !doubt);
  const best = (sound.length > 0 ? sound : scored).reduce((a, b) => (b.score.value > a.score.value ? b : a));
  return scored.map(({ term, ...entry }) => {
    if (term === best.term) return { ...entry, behind: ZERO, verdict: entry.doubt ? "no verdict" : "best" };
    // As ever, one imagined pair keeps two like samples from looking certain.
    const reach = z / (gamesOf(entry.matchup.tally) / 2);
    const guard = { weight: 1, interval: { value: 0, low: -reach, high: reach }, pattern: [] };
    const behind = clamped(weightedSum([{ ...best.term, weight: 1 }, { ...term, weight: -1 }, guard], z), -1, 1);
    return { ...entry, behind, verdict: entry.doubt ? "no verdict" : behind.low > 0 ? "worse" : "unclear" };
  });
}

/** An agent scores ½ against itself whatever is swept, so such matchups have no contest. */
export function contestsOf({ variants }: StoredPlan, matchups: readonly PlayedMatchup[]): Contest[] {
  if (!isSweep(variants)) return [];
  const byName = new Map(variants.map((variant) => [variant.name, variant]));
  const entries = matchups
    .filter(({ agent, opponent }) => agent !== opponent)
    .map((matchup) => ({ ...(byName.get(matchup.variant) ?? variants[0]), matchup }));
  return groupsOf(entries, ({ family, matchup }) => JSON.stringify([family, matchup.agent, matchup.opponent])).flatMap(
    ([, group]): Contest[] => {
      const [{ family, swept }] = group;
      const { agent, opponent } = group[0].matchup;
      const isOpponents = Object.keys(swept).every((dotted) => dotted.startsWith(`agents.${opponent}.`));
      const own = { family, agent, opponent, seat: 1, isMain: !isOpponents, standings: standingsOf(group, 1) } as const;
      const isListed = entries.some(
        ({ matchup }) => matchup.agent === opponent && matchup.opponent === agent && matchup.tally.swapSeats,
      );
      return isOpponents && !isListed
        ? [own, { family, agent: opponent, opponent: agent, seat: 2, isMain: true, standings: standingsOf(group, 2) }]
        : [own];
    },
  );
}

export function sweepTable({ variants }: StoredPlan, contests: readonly Contest[]): Table {
  const rows = contests.flatMap(({ agent, opponent, standings }) =>
    standings.map(({ matchup, swept, score, behind, verdict }) => ({
      variant: matchup.variant,
      ...swept,
      agent,
      opponent,
      score: score.value,
      ...intervalCells("behind_best", behind),
      verdict,
    })),
  );
  const figures = ["score", ...intervalColumns("behind_best"), "verdict"];
  return tableOf("sweep", rows, ["variant", ...Object.keys(variants[0].swept), "agent", "opponent", ...figures]);
}
