import type { Plan } from "../../config/plan.js";
import { isPlayedWhole } from "../../contract/game.js";
import type { Seat } from "../../contract/state.js";
import { intervalCells, type Row } from "../../contract/table.js";
import { type Advice, finding } from "../../engine/answers.js";
import { type Doubt, doubtAbout, gravest, isSmall } from "../../engine/evidence.js";
import type { AgentSpec } from "../../match/spec.js";
import type { Answer } from "../../output/answer.js";
import { inPercent, under, yesNo } from "../../output/words.js";
import { judgedBy, type Measure, WINS } from "../../runner/tally/measure.js";
import type { Tally } from "../../runner/tally/tally.js";
import { clamped, type Estimate, type Interval, pairedDifference, Z95 } from "../../stats/intervals.js";
import { zFor } from "../../stats/significance.js";
import { counted } from "../../util/text.js";

/** An opponent against whom the start and the result of a search are compared. */
export interface Pairing {
  readonly variant: string;
  readonly opponent: string;
  /** Whether the search met it. */
  readonly inPool: boolean;
  readonly seat: Seat;
}

/** The start and the result against one opponent, on fresh games. */
export interface Comparison extends Pairing {
  /** All figures are in its unit. */
  readonly measure: Measure;
  /** Each pair's result. */
  readonly old: readonly number[];
  readonly now: readonly number[];
  readonly before: Estimate;
  readonly after: Estimate;
  readonly change: Interval;
  readonly doubt?: Doubt;
  readonly verdict: "better" | "worse" | "no clear change" | "no verdict";
}

/** An opponent that the search doesn't meet: one of the config's, or else a built-in one of a new kind. */
export async function holdoutOf(
  plan: Plan,
  agent: string,
  against: readonly AgentSpec[],
): Promise<[string, AgentSpec?] | undefined> {
  const { agents } = plan.config;
  const pool = against.map((spec) => JSON.stringify(spec));
  const named = Object.keys(agents).find((name) => name !== agent && !pool.includes(JSON.stringify(agents[name])));
  if (named !== undefined) return [named];
  if (isPlayedWhole(plan.game)) return undefined;
  for (const newcomer of [{ type: "greedy" }, { type: "random" }, { type: "mcts", iterations: 20 }]) {
    if (against.some(({ type }) => type === newcomer.type)) continue;
    const checked = await Promise.all(
      plan.variants.map(({ settings }) => plan.resolver.resolve({ ...settings, agents: { newcomer } })),
    );
    if (checked.every(({ value }) => value)) return [`built-in ${newcomer.type}`, checked[0].value?.agents.newcomer];
  }
  return undefined;
}

/** From tallies with `byPair`, which begin with the same luck. */
export function comparisons(
  labels: readonly Pairing[],
  start: readonly Tally[],
  found: readonly Tally[],
): Comparison[] {
  const z = zFor(0.05 / labels.length);
  const measure = judgedBy([...start, ...found]);
  const { even, most, reach } = measure;
  return labels.map((label, i) => {
    const [old, now] = [start[i], found[i]].map(({ byPair }) =>
      (byPair?.[measure.series] ?? []).map((result) => (label.seat === 0 ? result : 2 * even - result)),
    );
    const [change, amongAll] = [Z95, z].map((each) => clamped(pairedDifference(old, now, reach, each), -most, most));
    const doubt = doubtAbout(found[i], "worth");
    const shown = amongAll.low > 0 ? "better" : amongAll.high < 0 ? "worse" : "no clear change";
    const [before, after] = [start[i], found[i]].map((tally) => measure.of(tally, Z95, label.seat));
    return { ...label, measure, old, now, before, after, change, doubt, verdict: doubt ? "no verdict" : shown };
  });
}

/** The change in the mean score against the pool, as far as its games can carry a verdict. */
export function gainOf(all: readonly Comparison[]): Estimate | undefined {
  const pool = all.filter(({ inPool, doubt }) => inPool && !doubt);
  const pooled = (side: "old" | "now"): number[] =>
    pool[0][side].map((_, pair) => pool.reduce((sum, each) => sum + each[side][pair], 0) / pool.length);
  if (pool.length === 0) return undefined;
  const { most, reach } = pool[0].measure;
  return clamped(pairedDifference(pooled("old"), pooled("now"), reach), -most, most);
}

/** Why there is no `gainOf`. */
export const doubtOfPool = (all: readonly Comparison[]): Doubt =>
  gravest(all.filter(({ inPool }) => inPool).map(({ doubt }) => doubt)) as Doubt;

/** Those of validation.csv. */
export function validationRows(agent: string, all: readonly Comparison[]): Row[] {
  return all.map(({ variant, opponent, inPool, before, after, change, verdict, now, measure }) => ({
    variant,
    agent,
    opponent,
    tuned_against: yesNo(inPool),
    column: measure.column,
    games: 2 * now.length,
    ...intervalCells("start", before),
    ...intervalCells("tuned", after),
    ...intervalCells("change", change),
    verdict,
  }));
}

/** Whether an unclear change is at least surely small. */
export const isSettled = ({ verdict, change, measure }: Comparison): boolean =>
  verdict !== "no clear change" || isSmall(change, measure);

/** For a headline: "55%", or "+1.0 coins a game". */
export const roughly = (value: number, measure: Measure): string =>
  measure === WINS ? inPercent(value) : measure.words.figure(value);

/** For a headline: "scores 55%", or "leads by 1.0 coins a game". */
export const doesRoughly = (value: number, measure: Measure): string =>
  measure === WINS ? `scores ${inPercent(value)}` : measure.words.does(value);

/** How the result, which is called `who`, does against one opponent. */
export function comparisonAnswer(comparison: Comparison, who: string, advice: Advice): Answer {
  const { variant, opponent, inPool, before, after, change, verdict, now, measure } = comparison;
  const sure = isSettled(comparison);
  const does =
    verdict !== "no clear change" ? `does ${verdict}` : sure ? "does about the same" : "shows no clear change";
  const [is, was] = [after, before].map(({ value }) => roughly(value, measure));
  const headline = `Against ${opponent}${inPool ? "" : ", which it wasn't tuned against"}, ${who} ${does}: ${is}${is === was ? "" : ` instead of ${was}`}.`;
  const evidence = `It ${measure.words.doesWithInterval(after)}, a change of ${measure.words.difference(change, true)} on the same luck, over ${counted(2 * now.length, "game")}.`;
  return finding("against-opponent", under(variant, headline), evidence, { ...advice, sure });
}
