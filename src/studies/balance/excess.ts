import { eloOf } from "../../stats/elo.js";
import { difference, type Estimate, type Interval, Z95 } from "../../stats/intervals.js";

/** What doing without a feature costs, from the score that is left. */
export function costInElo({ value, low, high }: Interval): Estimate {
  const cost = { value: -eloOf(value), low: -eloOf(high), high: -eloOf(low) };
  return { ...cost, variance: ((cost.high - cost.low) / 2 / Z95) ** 2 };
}

/** How much more one type is missed than the rest on average. It holds wherever all the given intervals do. */
export function excessBounds(cost: Interval, rest: readonly Interval[]): Interval {
  const mean = (end: keyof Interval): number => rest.reduce((sum, other) => sum + other[end], 0) / rest.length;
  return { value: cost.value - mean("value"), low: cost.low - mean("high"), high: cost.high - mean("low") };
}

/** As `excessBounds`, with a 95% interval that takes the types' games as independent. */
export function excessEstimate(own: Estimate, rest: readonly Estimate[]): Estimate {
  const mean = (of: (other: Estimate) => number): number =>
    rest.reduce((sum, other) => sum + of(other), 0) / rest.length;
  const reach = (end: "low" | "high"): number =>
    Math.sqrt(mean((other) => (other[end] - other.value) ** 2) / rest.length);
  const value = mean((other) => other.value);
  return difference(
    {
      value,
      low: value - reach("low"),
      high: value + reach("high"),
      variance: mean(({ variance }) => variance) / rest.length,
    },
    own,
  );
}
