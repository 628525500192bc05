import { matchSpecOf } from "../../config/match-specs.js";
import type { Plan } from "../../config/plan.js";
import type { TargetConfig } from "../../config/schema/tune.js";
import type { Variant } from "../../config/variants.js";
import { intervalCells } from "../../contract/table.js";
import { repeatsCaution } from "../../engine/cautions.js";
import { decimalsFor, fixed, withInterval } from "../../output/numbers.js";
import type { Job } from "../../runner/job.js";
import { distinctGames, estimate, rateOf, RATES } from "../../runner/tally/figures.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { scoreAt } from "../../stats/elo.js";
import { difference, type Estimate } from "../../stats/intervals.js";
import { variantPrefix } from "../../util/text.js";
import { costInElo, excessEstimate } from "../balance/excess.js";
import { jobWithout, unitFeatures } from "../balance/features.js";
import type { Goal } from "./goal.js";

/** One figure that should come near a value. A balance target has one for each unit type. */
interface Mark {
  readonly variant: string;
  readonly agent: string;
  readonly opponent: string;
  readonly column: string;
  readonly value: number;
  /** Where among all tallies its own stands. */
  readonly at: number;
  /** As the user gave it, and as the optimiser follows it: Elo is unbounded, so it follows scores. */
  shown(tallies: readonly Tally[]): Estimate;
  followed(tallies: readonly Tally[]): Pick<Estimate, "value" | "variance">;
  readonly followedValue: number;
  tolerance(tallies: readonly Tally[]): number;
}

function marksOf(plan: Plan, target: TargetConfig, variant: Variant, at: number): Mark[] {
  const { agent, tolerance } = target;
  if ("balance" in target) {
    const features = unitFeatures(plan.game, variant.settings);
    const scores = (tallies: readonly Tally[]): Estimate[] =>
      tallies.slice(at, at + features.length).map((tally) => rateOf(tally, "score"));
    const excess = (all: Estimate[], i: number): Estimate => excessEstimate(all[i], all.toSpliced(i, 1));
    return features.map((feature, i) => ({
      variant: variant.name,
      agent: `${agent} without ${feature}`,
      opponent: agent,
      column: "excess_elo",
      value: 0,
      at: at + i,
      shown: (tallies) => excess(scores(tallies).map(costInElo), i),
      followed: (tallies) => excess(scores(tallies), i),
      followedValue: 0,
      tolerance: () => tolerance ?? 60,
    }));
  }
  const { opponent, column, value } = target;
  const shown = (tallies: readonly Tally[]): Estimate => estimate(tallies[at], column);
  const usual = (tallies: readonly Tally[]): number =>
    column === "elo"
      ? 15
      : Object.hasOwn(RATES, column)
        ? 0.02
        : 0.1 * Math.sqrt(shown(tallies).variance * gamesOf(tallies[at]));
  const followed = (tallies: readonly Tally[]): Estimate => estimate(tallies[at], column === "elo" ? "score" : column);
  const followedValue = column === "elo" ? scoreAt(value) : value;
  return [
    {
      variant: variant.name,
      agent,
      opponent,
      column,
      value,
      at,
      shown,
      followed,
      followedValue,
      tolerance: (tallies) => tolerance ?? usual(tallies),
    },
  ];
}

/** Figures as near to their targets as can be, under every variant. */
export function onTarget(plan: Plan, targets: readonly TargetConfig[]): Goal {
  const probes = (variants: readonly Variant[]): Job[] =>
    variants.flatMap((variant) =>
      targets.flatMap((target) =>
        "balance" in target
          ? unitFeatures(plan.game, variant.settings).map((feature) => jobWithout(plan, variant, target.agent, feature))
          : {
              spec: matchSpecOf(plan, variant.settings, [target.agent, target.opponent]),
              variant: variant.name,
              from: 0,
              to: 0,
            },
      ),
    );
  const marks: Mark[] = [];
  for (const variant of plan.variants)
    for (const target of targets) marks.push(...marksOf(plan, target, variant, marks.length));
  const names = marks.map(
    ({ variant, agent, opponent, column }) =>
      variantPrefix(variant) +
      (column === "excess_elo"
        ? `the cost of ${agent} beyond the other types'`
        : `${column} of ${agent} against ${opponent}`),
  );

  return {
    names,
    targets: marks.map(({ followedValue }) => followedValue),
    probes,
    trials: probes,
    figures: (tallies) => marks.map((mark) => mark.followed(tallies)),
    judge(start, tuned) {
      const results = marks.map((mark) => {
        const [before, after, tolerance, games] = [
          mark.shown(start),
          mark.shown(tuned),
          mark.tolerance(tuned),
          gamesOf(tuned[mark.at]),
        ];
        const repeats = repeatsCaution(distinctGames(tuned[mark.at]), games);
        const verdict = repeats ? "no verdict" : Math.abs(after.value - mark.value) <= tolerance ? "met" : "missed";
        return { mark, before, after, tolerance, games, repeats, verdict };
      });
      const met = results.filter(({ verdict }) => verdict === "met").length;
      return {
        outcome: met === marks.length ? "targets met" : "targets missed",
        rows: results.map(
          ({ mark: { variant, agent, opponent, column, value }, before, after, tolerance, games, verdict }) => {
            const figures = {
              ...intervalCells("start", before),
              ...intervalCells("tuned", after),
              ...intervalCells("change", difference(before, after)),
            };
            return {
              variant,
              agent,
              opponent,
              tuned_against: "yes",
              column,
              games,
              ...figures,
              verdict,
              target: value,
              tolerance,
            };
          },
        ),
        findings: [
          met === marks.length
            ? "On fresh games, every target is met."
            : `On fresh games, ${marks.length - met} of ${marks.length} targets are not met.`,
          ...results.map(({ mark, before, after, tolerance, repeats, verdict }, i) => {
            const decimals = decimalsFor(after);
            const figures = `${withInterval(after, decimals)}, from ${fixed(before.value, decimals)}, for a target of ${mark.value} ± ${+tolerance.toPrecision(2)}`;
            return `${verdict[0].toUpperCase()}${verdict.slice(1)}: ${names[i]} is ${figures}${repeats ? `; ${repeats}` : ""}.`;
          }),
        ],
      };
    },
  };
}
