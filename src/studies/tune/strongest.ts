import { matchSpecOf } from "../../config/match-specs.js";
import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import { intervalCells } from "../../contract/table.js";
import { doubtAbout } from "../../engine/evidence.js";
import type { AgentSpec } from "../../match/spec.js";
import { collecting, type Job } from "../../runner/job.js";
import { rateOf } from "../../runner/tally/figures.js";
import type { Tally } from "../../runner/tally/tally.js";
import { clamped, complement, type Estimate, pairedDifference, Z95 } from "../../stats/intervals.js";
import { zFor } from "../../stats/significance.js";
import { EQUALLY_GOOD } from "./effects.js";
import type { Goal } from "./goal.js";
import { type Retrial, strengthAnswers } from "./strength-answers.js";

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

/** With fixed seats, the agent sits where `matchups` puts it against that opponent, or else against its first. */
function seatOf({ config, matchups }: Plan, agent: string, opponent: string): 1 | 2 {
  const own = matchups.filter((names) => names.includes(agent));
  const met = own.filter((names) => names.includes(opponent));
  return config.swapSeats || (met.length > 0 ? met : own).some(([first]) => first === agent) || own.length === 0
    ? 1
    : 2;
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
        const seats = seatOf(plan, agent, opponent) === 1 ? ([agent, name] as const) : ([name, agent] as const);
        return { spec: matchSpecOf(plan, { ...settings, agents }, seats), variant, from: 0, to: 0 };
      }),
    );
  const labels = plan.variants.flatMap(({ name }) =>
    opponents.map((opponent) => ({
      variant: name,
      opponent,
      inPool: against.includes(opponent),
      seat: seatOf(plan, agent, opponent),
    })),
  );
  const scoreIn = (tally: Tally, seat: number): Estimate =>
    seat === 1 ? rateOf(tally, "score") : complement(rateOf(tally, "score"));

  return {
    shares: { start: 0.075, tuned: 0.075 },
    probes: (variants) => jobs(variants, against),
    figures(tallies) {
      const scores = tallies.map((tally, i) => scoreIn(tally, seatOf(plan, agent, against[i % against.length])));
      const total = (key: "value" | "variance"): number => scores.reduce((sum, score) => sum + score[key], 0);
      return [{ value: total("value") / scores.length, variance: total("variance") / scores.length ** 2 }];
    },
    trials: (variants) => jobs(variants, opponents).map((job) => collecting(job, { byPair: true })),
    judge(start, tuned, search) {
      const z = zFor(0.05 / labels.length);
      const results = labels.map((label, i): Retrial => {
        const [old, now] = [start[i], tuned[i]].map(({ byPair }) =>
          (byPair?.score ?? []).map((score) => (label.seat === 1 ? score : 1 - score)),
        );
        const [change, amongAll] = [Z95, z].map((each) => clamped(pairedDifference(old, now, 1, each), -1, 1));
        const doubt = doubtAbout(tuned[i], "worth");
        const verdict = doubt
          ? "no verdict"
          : amongAll.low > 0
            ? "better"
            : amongAll.high < 0
              ? "worse"
              : "no clear change";
        return {
          ...label,
          old,
          now,
          before: scoreIn(start[i], label.seat),
          after: scoreIn(tuned[i], label.seat),
          change,
          doubt,
          verdict,
        };
      });
      const pool = results.filter(({ inPool, doubt }) => inPool && !doubt);
      const pooled = (side: "old" | "now"): number[] =>
        pool[0][side].map((_, pair) => pool.reduce((sum, each) => sum + each[side][pair], 0) / pool.length);
      const gain = pool.length > 0 ? clamped(pairedDifference(pooled("old"), pooled("now"), 1), -1, 1) : undefined;
      return {
        outcome: gain && gain.low > 0 ? "gain" : "no gain",
        rows: results.map(({ variant, opponent, inPool, before, after, change, verdict, now }) => ({
          variant,
          agent,
          opponent,
          tuned_against: inPool ? "yes" : "no",
          column: "score",
          games: 2 * now.length,
          ...intervalCells("start", before),
          ...intervalCells("tuned", after),
          ...intervalCells("change", change),
          verdict,
        })),
        answers: strengthAnswers(agent, plan.config.swapSeats, results, gain, search),
        isAsGood: ({ value }) => value >= -EQUALLY_GOOD,
      };
    },
  };
}
