import { type Row, type Table, tableOf } from "../../contract/table.js";
import { firstFew, repeatsCaution } from "../../engine/cautions.js";
import type { Conclusion } from "../../engine/study.js";
import { fixed, percent, signed, withInterval } from "../../output/numbers.js";
import { decidingSeat, estimate } from "../../runner/tally/figures.js";
import { gamesOf } from "../../runner/tally/tally.js";
import type { Interval } from "../../stats/intervals.js";
import type { PlayedMatchup } from "../../store/result.js";
import type { StoredPlan } from "../../store/stored-plan.js";
import { counted, variantPrefix } from "../../util/text.js";
import { runTables } from "./tables.js";

const MOST_FINDINGS = 12;

type Scored = Interval & { readonly variant: string };

/** From the tallies of a run, whether just played or merged from shards. */
export function concludeRun(
  storedPlan: StoredPlan,

  all: readonly PlayedMatchup[],
): Omit<Conclusion, "details"> {
  const matchups = all.filter(({ tally }) => gamesOf(tally) > 0);
  const cautions = matchups.flatMap(({ variant, agent, opponent, tally, distinctGames }) => {
    const caution = repeatsCaution(distinctGames, gamesOf(tally));
    return caution ? `${variantPrefix(variant)}${agent} – ${opponent}: ${caution}` : [];
  });
  const legend = `Figures are the agent's, with 95% intervals; a draw scores half. Means are the agent's / the opponent's.`;
  const seatBound = matchups.some(({ tally }) => decidingSeat(tally));
  return {
    tables: runTables(storedPlan, matchups),
    findings: firstFew(
      matchups.length > MOST_FINDINGS && storedPlan.variants.length > 4 ? ranges(matchups) : matchups.map(finding),
      MOST_FINDINGS,
      "matchups",
    ),
    warnings: firstFew(cautions, 5, "such matchups"),
    display: [
      overview(storedPlan, matchups),
      seatBound
        ? `${legend}\n* The seat decides nearly every game here, so the score says little about the agents.`
        : legend,
    ],
    matchups: all,
  };
}

function overview({ game, variants }: StoredPlan, matchups: readonly PlayedMatchup[]): Table {
  const rows = matchups.map(({ variant, agent, opponent, tally }): Row => {
    const mean = (series: string): string => fixed(estimate(tally, `${series}_mean`).value, 2);
    const metrics = game.metrics.filter((metric) => metric !== game.points || game.metrics.length === 1).slice(0, 3);
    return {
      ...((variants.length > 1 || variant !== "default") && { variant }),
      agent,
      opponent,
      games: gamesOf(tally),
      wins: percent(estimate(tally, "win_rate").value),
      draws: percent(estimate(tally, "draw_rate").value),
      score: withInterval(estimate(tally, "score")),
      Elo: signed(estimate(tally, "elo").value, 0),
      "seat 1": fixed(estimate(tally, "first_seat_score").value, 3) + (decidingSeat(tally) ? "*" : ""),
      ...Object.fromEntries(
        metrics.map((metric) => [metric.replaceAll("_", " "), `${mean(metric)} / ${mean(`opponent_${metric}`)}`]),
      ),
    };
  });
  return tableOf("summary", rows);
}

/** For many variants: how far each matchup's score moves over them. */
function ranges(matchups: readonly PlayedMatchup[]): string[] {
  const extremes = new Map<string, { measure: string; count: number; lowest: Scored; highest: Scored }>();
  for (const { variant, agent, opponent, tally } of matchups) {
    const [column, measure] = agent === opponent ? ["first_seat_score", "seat 1's score"] : ["score", "the score"];
    const scored = { variant, ...estimate(tally, column) };
    const name = `${agent} against ${opponent}`;
    const { count = 0, lowest = scored, highest = scored } = extremes.get(name) ?? {};
    extremes.set(name, {
      measure,
      count: count + 1,
      lowest: scored.value < lowest.value ? scored : lowest,
      highest: scored.value > highest.value ? scored : highest,
    });
  }
  return [...extremes].map(
    ([name, { measure, count, lowest, highest }]) =>
      `${name}, over ${counted(count, "variant")}: ${measure} is lowest, ${withInterval(lowest)}, with ${lowest.variant}; and highest, ${withInterval(highest)}, with ${highest.variant}. The extremes of many are partly luck.`,
  );
}

function finding({ variant, agent, opponent, tally, distinctGames }: PlayedMatchup): string {
  const games = counted(gamesOf(tally), "game");
  const score = estimate(tally, "score");
  const seat = `seat 1 scores ${withInterval(estimate(tally, "first_seat_score"))}`;
  const start = `${variantPrefix(variant)}${agent}`;
  const repeats = repeatsCaution(distinctGames, gamesOf(tally));
  if (repeats) return `${start} against ${opponent} gives no verdict: ${repeats}.`;
  if (agent === opponent)
    return `${start} against itself: ${seat}, and ${percent(estimate(tally, "draw_rate").value)} of ${games} are drawn.`;
  if (decidingSeat(tally))
    return `${start} against ${opponent} gives no verdict, because the seat decides: ${seat} over ${games}.`;
  const verdict = score.low > 0.5 ? "beats" : score.high < 0.5 ? "loses to" : "can't be told apart from";
  return `${start}${tally.swapSeats ? "" : " in seat 1"} ${verdict} ${opponent}: it scores ${withInterval(score)} over ${games}.`;
}
