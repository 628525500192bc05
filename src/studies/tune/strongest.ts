import { matchSpecOf } from "../../config/match-specs.js";
import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import { intervalCells } from "../../contract/table.js";
import { doubtAbout } from "../../engine/cautions.js";
import type { AgentSpec } from "../../match/spec.js";
import { signed, withInterval } from "../../output/numbers.js";
import { collecting, type Job } from "../../runner/job.js";
import { rateOf } from "../../runner/tally/figures.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { type Interval, pairedDifference } from "../../stats/intervals.js";
import { listOf, variantPrefix } from "../../util/text.js";
import type { Goal } from "./goal.js";

const verdictOf = ({ low, high }: Interval): string => (low > 0 ? "better" : high < 0 ? "worse" : "no clear change");

/** An opponent that it wasn't tuned against: one of the config's, or else a built-in one of a new kind. */
async function holdoutOf(
  plan: Plan,
  agent: string,
  against: readonly string[],
): Promise<[string, AgentSpec?] | undefined> {
  const { agents, tune } = plan.config;
  const pool = against.map((name) => JSON.stringify(agents[name]));
  const named =
    tune?.holdout ?? Object.keys(agents).find((name) => name !== agent && !pool.includes(JSON.stringify(agents[name])));
  if (named !== undefined) return [named];
  for (const stranger of [{ type: "greedy" }, { type: "random" }, { type: "mcts", iterations: 20 }]) {
    if (against.some((name) => agents[name].type === stranger.type)) continue;
    const checked = await Promise.all(
      plan.variants.map(({ settings }) => plan.resolver.resolve({ ...settings, agents: { stranger } })),
    );
    if (checked.every(({ value }) => value)) return [`built-in ${stranger.type}`, checked[0].value?.agents.stranger];
  }
  return undefined;
}

/** The highest mean score of one agent against a pool, over all variants. */
export async function strongest(plan: Plan, agent: string, against: readonly string[]): Promise<Goal> {
  const [holdout, stranger] = (await holdoutOf(plan, agent, against)) ?? [];
  const opponents = [...new Set([...against, ...(holdout === undefined ? [] : [holdout])])];
  const jobs = (variants: readonly Variant[], names: readonly string[]): Job[] =>
    variants.flatMap(({ name: variant, settings }, i) =>
      names.map((opponent) => {
        // Against itself means against itself as it was.
        const name = opponent === agent ? `${agent} at the start` : opponent;
        const spec =
          opponent === agent
            ? plan.variants[i].settings.agents[agent]
            : opponent === holdout && stranger
              ? stranger
              : settings.agents[opponent];
        const agents = { [agent]: settings.agents[agent], [name]: spec };
        return { spec: matchSpecOf(plan, { ...settings, agents }, [agent, name]), variant, from: 0, to: 0 };
      }),
    );
  const labels = plan.variants.flatMap(({ name }) =>
    opponents.map((opponent) => ({ variant: name, opponent, inPool: against.includes(opponent) })),
  );

  return {
    names: ["score"],
    probes: (variants) => jobs(variants, against),
    figures(tallies) {
      const scores = tallies.map((tally) => rateOf(tally, "score"));
      const total = (key: "value" | "variance"): number => scores.reduce((sum, score) => sum + score[key], 0);
      return [{ value: total("value") / scores.length, variance: total("variance") / scores.length ** 2 }];
    },
    trials: (variants) => jobs(variants, opponents).map((job) => collecting(job, { byPair: true })),
    judge(start, tuned) {
      const scores = (tally: Tally): readonly number[] => tally.byPair?.score ?? [];
      const pooled = (tallies: readonly Tally[]): number[] => {
        const pool = tallies.filter((_, i) => labels[i].inPool).map(scores);
        return pool[0].map((_, pair) => pool.reduce((sum, each) => sum + each[pair], 0) / pool.length);
      };
      const results = labels.map((label, i) => {
        const change = pairedDifference(scores(start[i]), scores(tuned[i]), 1);
        const doubt = doubtAbout(tuned[i]);
        return {
          ...label,
          before: rateOf(start[i], "score"),
          after: rateOf(tuned[i], "score"),
          change,
          doubt,
          games: gamesOf(tuned[i]),
        };
      });
      const gain = pairedDifference(pooled(start), pooled(tuned), 1);
      const summary = `on fresh games its mean score against ${listOf(against)} changes by ${withInterval(gain, 3, signed)}`;
      return {
        outcome: gain.low > 0 ? "gain" : "no gain",
        rows: results.map(({ variant, opponent, inPool, before, after, change, doubt, games }) => ({
          variant,
          agent,
          opponent,
          tuned_against: inPool ? "yes" : "no",
          column: "score",
          games,
          ...intervalCells("start", before),
          ...intervalCells("tuned", after),
          ...intervalCells("change", change),
          verdict: doubt ? "no verdict" : verdictOf(change),
        })),
        findings: [
          gain.low > 0
            ? `Tuning made ${agent} stronger: ${summary}.`
            : `Tuning found no gain for ${agent}, so keep what you have: ${summary}.`,
          ...results.map(({ variant, opponent, inPool, before, after, change, doubt }) => {
            const scored = `${withInterval(after)}, from ${before.value.toFixed(3)}`;
            const verdict = doubt
              ? `no verdict, as ${doubt}`
              : `${verdictOf(change)}, ${withInterval(change, 3, signed)}`;
            return `${variantPrefix(variant)}Against ${opponent}${inPool ? "" : ", which it wasn't tuned against,"} it scores ${scored}: ${verdict}.`;
          }),
        ],
      };
    },
  };
}
