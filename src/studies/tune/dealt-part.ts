// A balance target on a table whose types are dealt.
import type { Plan } from "../../config/plan.js";
import type { BalanceTargetConfig } from "../../config/schema/tune.js";
import type { Variant } from "../../config/variants.js";
import { intervalCells } from "../../contract/table.js";
import { finding, moreBudget, noSearchVerdict, sentences } from "../../engine/answers.js";
import type { Doubt } from "../../engine/evidence.js";
import { capitalised, under } from "../../output/words.js";
import type { Job } from "../../runner/job.js";
import { EMPTY_TALLY, mergeTallies, type Tally } from "../../runner/tally/tally.js";
import { difference, type Estimate, Z95 } from "../../stats/intervals.js";
import { counted } from "../../util/text.js";
import { featureOf } from "../balance/features.js";
import { leftOutDoubt } from "../balance/reservations.js";
import { gaugeFact, gaugeFigure, measureOf, remedyOf, unjudgedDoubt } from "../gate/gauge-words.js";
import { decidingOf, type Gauge, gaugesOf } from "../gate/gauges.js";
import { type Appraisal, appraisalOf } from "../worth/appraise.js";
import { dealtJob, worthsIn } from "../worth/experiments.js";
import { countProbes, probesOf } from "../worth/premise.js";
import { USUAL_COST } from "../worth/prices.js";
import { type DealtTable, dealtTableOf } from "../worth/table.js";
import {
  isTooStrong,
  isTooWeak,
  type TypeVerdict,
  USUAL_LIMITS,
  worthCuts,
  type WorthLimits,
} from "../worth/verdicts.js";
import { aimsOf, surplusesOf } from "./aims.js";
import type { Followed, Part, TargetResult } from "./part.js";
import { causeOfMiss } from "./target-answers.js";
import type { TargetVerdict } from "./targets.js";

/** A worth is judged by wider limits than a fair cost, and its games take longer. */
const DECKS_WEIGHT = 0.25;
/** The search keeps a worth to this share of its limit, so that fresh games can show it to be below. */
const WORTH_MARGIN = 0.6;
/** Of the games that show whether a game uses its decks, beside those that measure. */
const PROBE_WEIGHT = 0.01;

function limitsWithin({ toleranceRatio: ratio, toleranceWorth: worth }: BalanceTargetConfig): WorthLimits {
  if (worth !== undefined) {
    const grave = Math.max(worth, USUAL_LIMITS.dominantWorth);
    return { ...USUAL_LIMITS, dominantWorth: grave, strongWorth: worth, weakWorth: -worth, uselessWorth: -grave };
  }
  if (ratio === undefined) return USUAL_LIMITS;
  return {
    ...USUAL_LIMITS,
    dominantRatio: Math.max(ratio, USUAL_LIMITS.dominantRatio),
    strongRatio: ratio,
    weakRatio: 1 / ratio,
    uselessRatio: Math.min(1 / ratio, USUAL_LIMITS.uselessRatio),
  };
}

function verdictOn({ verdict, sure, measured: { least, most } }: TypeVerdict): TargetVerdict {
  if (verdict === "fair" && sure) return "met";
  return isTooStrong(least) || isTooWeak(most) ? "missed" : "unclear";
}

/** The types that one of these paths changes. */
const typesUnder = (paths: readonly string[], names: readonly string[]): number[] =>
  [...names.keys()].filter((i) => paths.some((dotted) => `${dotted}.`.startsWith(`rules.units.${names[i]}.`)));

/** By how much of its ratio, or how many tiers, a type may be too strong or too weak. */
function reachOf({ cost = USUAL_COST, cuts }: TypeVerdict, { kind }: DealtTable, isStronger: boolean): number {
  const limit = cuts.armies[isStronger ? 2 : 1];
  return Math.abs(kind === "tiered" ? limit : limit / cost - 1);
}

const estimateOf = ({ interval }: Gauge): Estimate => ({
  ...interval,
  variance: ((interval.high - interval.value) / Z95) ** 2,
});

type Measuring = Pick<Part, "weights" | "searchJobs" | "validationJobs" | "figures">;

/** `parameters` are the dotted paths that are tuned. */
export function dealtPart(
  plan: Plan,
  config: BalanceTargetConfig,
  start: Variant,
  startTable: DealtTable,
  parameters: readonly string[],
): Part {
  const { agent } = config;
  const { hasArmies } = startTable;
  const names = startTable.types.map(({ name }) => name);
  const all = [...names.keys()];
  const orAll = (types: number[]): number[] => (types.length > 0 ? types : all);
  const restatted = typesUnder(
    parameters.filter((dotted) => !/\.(cost|tier)$/.test(dotted)),
    names,
  );
  const steady = orAll(all.filter((i) => !restatted.includes(i)));
  const limits = limitsWithin(config);
  const [, , strongWorth] = worthCuts(startTable, limits);
  // Only the worths of tuned types are followed. Those of the others would be lowered by making a tuned one too strong.
  const capped = hasArmies && Number.isFinite(strongWorth) ? orAll(typesUnder(parameters, names)) : [];
  // Settings that `admits` turns down are never played.
  const tableOf = ({ settings }: Variant): DealtTable => dealtTableOf(plan, settings) as DealtTable;
  let pooled = EMPTY_TALLY;
  const armiesJob = (variant: Variant): Job => dealtJob(plan, variant, agent, tableOf(variant), "armies", pooled);
  const decksJob = (variant: Variant): Job =>
    dealtJob(plan, variant, agent, tableOf(variant), "decks", hasArmies ? EMPTY_TALLY : pooled);
  const appraised = (table: DealtTable, [first, ...rest]: readonly Tally[]): Appraisal => {
    const tallies = hasArmies ? { armies: first, decks: rest[0] } : { armies: EMPTY_TALLY, decks: first, probes: rest };
    return appraisalOf(table, tallies, limits, { armies: Z95, decks: Z95 });
  };
  const byArmies: Measuring = {
    weights: [1, DECKS_WEIGHT],
    searchJobs: (variant) => [armiesJob(variant), ...(capped.length > 0 ? [decksJob(variant)] : [])],
    validationJobs: (variant) => [armiesJob(variant), decksJob(variant)],
    figures([armies, decks = EMPTY_TALLY], variant) {
      const table = tableOf(variant);
      const worths = worthsIn(decks, table);
      return [...surplusesOf(table, armies, pooled, steady), ...capped.map((i) => worths[i])];
    },
  };
  const byDecks: Measuring = {
    weights: [1, ...Array.from({ length: countProbes(startTable) }, () => PROBE_WEIGHT)],
    searchJobs: (variant) => [decksJob(variant)],
    validationJobs: (variant) => [decksJob(variant), ...probesOf(decksJob(variant), startTable)],
    figures: ([decks], variant) => worthsIn(decks, tableOf(variant)),
  };

  return {
    // Each type is a group of its own, so that one which no parameter can mend doesn't hide the others.
    targets: [...names.map(() => [0]), ...capped.map(() => [{ atMost: WORTH_MARGIN * strongWorth }])],
    ...(hasArmies ? byArmies : byDecks),
    admits({ settings }) {
      const table = dealtTableOf(plan, settings);
      return (
        table?.kind === startTable.kind &&
        table.seats === startTable.seats &&
        table.types.map(({ name }) => name).join() === names.join()
      );
    },
    learn: ([tally]) => void (pooled = mergeTallies(pooled, tally)),
    judge(startTallies, tallies, variant, first) {
      const table = tableOf(variant);
      const before = appraised(startTable, startTallies);
      const after = appraised(table, tallies);
      const { types, games } = after;
      const strengths = types.map(({ strength }) => strength.value);
      const aims = hasArmies ? aimsOf(table, strengths) : [];
      const doubtOn = (type: TypeVerdict): Doubt | undefined => {
        if (after.doubt) return after.doubt;
        if (type.isDoubted) return leftOutDoubt(plan, variant.settings);
        return type.isJudged ? undefined : unjudgedDoubt([type], table, games);
      };
      return types.map((type, i): TargetResult => {
        const doubt = doubtOn(type);
        const verdict = doubt ? "unclear" : verdictOn(type);
        const gauges = gaugesOf(type, after, "any");
        const gauge = verdict === "met" ? gauges[0] : decidingOf(gauges);
        const { figure, min, max } = gauge;
        const was = gaugesOf(before.types[i], before, "any").find((each) => each.figure === figure);
        const target = figure === "cost_ratio" ? 1 : 0;
        const miss = hasArmies ? type.strength.value - aims[i].aim || 0 : type.worth.value;
        const slack = hasArmies ? Math.abs(reachOf(type, table, miss > 0) * aims[i].step) || Infinity : strongWorth;
        const byStrength: Followed = { at: first + i, miss, slack };
        const byWorth: Followed | undefined = capped.includes(i)
          ? { at: first + all.length + capped.indexOf(i), miss: type.worth.value, slack: strongWorth, isCeiling: true }
          : undefined;
        return {
          verdict,
          games,
          doubt,
          followed: byWorth ? [byStrength, byWorth] : [byStrength],
          row: {
            variant: start.name,
            agent: featureOf(type.name),
            opponent: agent,
            tuned_against: "yes",
            column: figure,
            games,
            ...intervalCells("start", was?.interval),
            ...intervalCells("tuned", gauge.interval),
            ...intervalCells("change", was && difference(estimateOf(was), estimateOf(gauge))),
            verdict,
            target,
            tolerance: null,
            min: min ?? null,
            max: max ?? null,
          },
          answer(search) {
            if (doubt) return noSearchVerdict(start.name, type.name, doubt, search);
            const evidence = `Over ${counted(games, "fresh game")}, ${measureOf(gauge)} is ${gaugeFigure(gauge)}${was ? ` and was ${gaugeFigure(was)}` : ""}.`;
            const followed = figure === "worth" && hasArmies ? byWorth : byStrength;
            const untuned = { advice: "To have that searched, add a parameter for it.", next: null };
            const missed = verdict === "missed" && (followed ? causeOfMiss(followed, search) : untuned);
            return finding("target", under(start.name, `${capitalised(verdict)}: ${gaugeFact(gauge)}.`), evidence, {
              ...(missed && { ...missed, advice: sentences(remedyOf(gauge, table), missed.advice) }),
              ...(verdict === "unclear" && moreBudget(4, search)),
              sure: verdict !== "unclear",
            });
          },
        };
      });
    },
  };
}
