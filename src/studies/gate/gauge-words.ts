import { type Doubt, unfit } from "../../engine/evidence.js";
import { decimalsFor, plainNumber, signed, withInterval } from "../../output/numbers.js";
import { fromScore, gainInWords, WINS } from "../../runner/tally/measure.js";
import { counted, someOf } from "../../util/text.js";
import { about } from "../worth/answers.js";
import { inSteps, USUAL_COST } from "../worth/prices.js";
import type { DealtTable } from "../worth/table.js";
import type { TypeVerdict } from "../worth/verdicts.js";
import type { Gauge } from "./gauges.js";

export const measureOf = ({ figure, type: { name, cost } }: Gauge): string =>
  ({
    cost_ratio: `${name}'s fair cost ÷ ${cost === undefined ? USUAL_COST : "cost"}`,
    tiers_off: `${name}'s lead in tiers`,
    worth: `${name}'s worth in a deck`,
    strength: `${name}'s strength`,
  })[figure];

const isHigh = ({ interval: { value }, min = -Infinity, max = Infinity }: Gauge): boolean => max - value < value - min;

/** For a headline: the figure beside its nearer limit. */
export function gaugeFact(gauge: Gauge): string {
  const { type, figure, interval, min, max, measure = WINS } = gauge;
  const { name, cost, tier, fairCost } = type;
  const limit = (isHigh(gauge) ? max : min) ?? NaN;
  const rounded = (value: number): string => plainNumber(Number(value.toFixed(2)));
  const gain = `${interval.value < 0 ? "costs" : "adds"} ${gainInWords(interval.value, measure)}`;
  if (figure === "strength") return `having one ${name} ${gain}`;
  if (figure === "worth")
    return `having ${name} in the deck ${gain}, and the limit is ${measure.words.size(limit / measure.slope)}`;
  if (figure === "tiers_off")
    return `${name} is ${about(Math.abs(interval.value))} tiers too ${isHigh(gauge) ? "strong" : "weak"} for tier ${tier}, and the limit is 1`;
  const ratio =
    cost === undefined
      ? `is worth ${rounded(interval.value)} times the middle type`
      : `is worth about ${about(fairCost?.value ?? 0)}, or ${rounded(interval.value)} times its cost of ${plainNumber(cost)}`;
  return `${name} ${ratio}, and the limit is ${rounded(limit)}`;
}

/** The figure with its interval, in the unit of the headline. */
export function gaugeFigure({ figure, interval, min, max, measure = WINS }: Gauge): string {
  if (figure === "worth" || figure === "strength") return measure.words.difference(fromScore(interval, measure), true);
  const decimals = Math.min(3, decimalsFor(interval, min, max));
  return figure === "tiers_off" ? withInterval(interval, decimals, signed) : withInterval(interval, decimals);
}

/** For a type that lies outside the limits. */
export function remedyOf(gauge: Gauge, { step }: DealtTable): string {
  const { name, cost, fairCost } = gauge.type;
  const [stats, price] = isHigh(gauge) ? ["weaken", "Raise"] : ["strengthen", "Lower"];
  if (gauge.figure === "tiers_off") return `Move ${name} to another tier, or ${stats} it.`;
  if (cost === undefined) return `Unless that is meant, ${stats} it.`;
  if (gauge.figure !== "cost_ratio") return `${price} its cost, or ${stats} it.`;
  const fitting = inSteps(fairCost?.value ?? 0, step);
  return fitting > 0
    ? `${price} its cost to ${plainNumber(fitting)}, or ${stats} it.`
    : "No price fits it, so strengthen it.";
}

/** Why these types, which have nothing to be held to, get no verdict. */
export function unjudgedDoubt(types: readonly TypeVerdict[], { kind }: DealtTable, games: number): Doubt {
  const played = `That is after ${counted(games, "game")}.`;
  if (kind !== "tiered")
    return unfit(
      "a unit makes no clear difference to the result",
      played,
      "Check that the rules let units win points.",
    );
  const lacking = types.filter(({ tier }) => tier === undefined).map(({ name }) => name);
  return lacking.length > 0
    ? unfit(
        `there is no tier to hold ${someOf(lacking, 3)} to`,
        "The others are judged by theirs.",
        "Fill in the tier.",
      )
    : unfit("strength doesn't go with the tiers", played, "Check the tiers, or leave their column out of the sheet.");
}
