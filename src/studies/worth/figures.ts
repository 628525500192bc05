import { Stream } from "../../contract/rng.js";
import type { Effect } from "../../stats/dealt-effects.js";
import { armyEffects, type Tallies, worthsIn } from "./experiments.js";
import { priceAt, type Tariff, tariffOf, tierTrendOf } from "./prices.js";
import type { DealtTable } from "./table.js";

/** What the games say of one type. A figure that can't be told is NaN. */
export interface TypeFigures {
  /** The score that one such unit adds, against none. */
  readonly strength: Effect;
  /** It may be below 0. */
  readonly fairCost: Effect;
  /** The score that having it in the deck adds, against having an average type. */
  readonly worth: Effect;
  /** In a table of tiers: how many tiers it is above the trend. */
  readonly tiersOff?: Effect;
}

/** Enough to know an error to about 4%. */
const DRAWS = 300;

const normal = (rng: Stream): number => Math.sqrt(-2 * Math.log(1 - rng.next())) * Math.cos(2 * Math.PI * rng.next());

/**
 * Figures that follow from the strengths, with their errors. Those include the doubt about the line, since it is
 * fitted anew to many sets of strengths that the games could as well have given.
 */
function derived(none: Effect, types: readonly Effect[], figuresOf: (strengths: number[]) => number[]): Effect[] {
  const rng = new Stream();
  const drawn = ({ value, variance }: Effect): number => value + Math.sqrt(variance) * normal(rng);
  const values = figuresOf(types.map(({ value }) => value - none.value));
  const squares = values.map(() => 0);
  for (let draw = 0; draw < DRAWS; draw++) {
    const base = drawn(none);
    figuresOf(types.map((type) => drawn(type) - base)).forEach((value, i) => (squares[i] += (value - values[i]) ** 2));
  }
  return values.map((value, i) => ({ value, variance: Number.isNaN(squares[i]) ? Infinity : squares[i] / DRAWS }));
}

export function figuresOf(table: DealtTable, { armies, decks }: Tallies): { types: TypeFigures[]; tariff: Tariff } {
  if (!table.hasArmies) {
    const unknown = { value: NaN, variance: NaN };
    const types = worthsIn(decks, table).map((worth) => ({ strength: unknown, fairCost: unknown, worth }));
    return { types, tariff: { slope: NaN, intercept: NaN } };
  }
  const { none, types } = armyEffects(armies, table);
  const strengths = types.map(({ value, variance }) => ({
    value: value - none.value,
    variance: variance + none.variance,
  }));
  const tariffAt = tariffOf(table);
  const fairCosts = derived(none, types, (own) => {
    const tariff = tariffAt(own);
    return own.map((strength) => priceAt(tariff, strength));
  });
  const trendAt = table.kind === "tiered" ? tierTrendOf(table) : undefined;
  const tiersOff = trendAt && derived(none, types, (own) => trendAt(own).map(({ off }) => off));
  const worths = worthsIn(decks, table);
  return {
    types: strengths.map((strength, i) => ({
      strength,
      fairCost: fairCosts[i],
      worth: worths[i],
      tiersOff: tiersOff?.[i],
    })),
    tariff: tariffAt(strengths.map(({ value }) => value)),
  };
}
