// What the optimiser follows of a dealt type: how much stronger it is than its cost or its tier would have it.
//
// One setting gets far too few games for a robust line. So the line is fitted to the games of all settings so far,
// and a setting's own games enter only linearly. That keeps the figure smooth, and its mean the same for any number of games.
import type { Tally } from "../../runner/tally/tally.js";
import type { Effect } from "../../stats/dealt-effects.js";
import { armyEffects } from "../worth/experiments.js";
import { tariffOf, tierTrendOf, USUAL_COST } from "../worth/prices.js";
import type { DealtTable } from "../worth/table.js";

/** For each type: the strength that it should have, and what one more of its cost ratio or its tiers adds. Either may be NaN. */
export function aimsOf(table: DealtTable, strengths: readonly number[]): readonly { aim: number; step: number }[] {
  if (table.kind === "tiered") return tierTrendOf(table)(strengths);
  const { slope, intercept } = tariffOf(table)(strengths);
  return table.types.map(({ cost = USUAL_COST }) => ({ aim: intercept + slope * cost, step: slope * cost }));
}

function strengthsIn(armies: Tally, table: DealtTable): Effect[] {
  const { none, types } = armyEffects(armies, table);
  return types.map(({ value, variance }) => ({ value: value - none.value, variance: variance + none.variance }));
}

/** `own` are the armies of one setting, and `pooled` those of all. `steady` are the types whose stats all settings share. */
export function surplusesOf(table: DealtTable, own: Tally, pooled: Tally, steady: readonly number[]): Effect[] {
  const strengths = strengthsIn(own, table);
  const usual = strengthsIn(pooled, table).map(({ value }) => value);
  // Beside a very strong type all others count for less, and the aims shrink with them.
  const usualSum = steady.reduce((sum, i) => sum + usual[i], 0);
  const scale = usualSum > 0 ? steady.reduce((sum, i) => sum + strengths[i].value, 0) / usualSum : 1;
  return aimsOf(table, usual).map(({ aim }, i) => ({
    value: strengths[i].value - scale * aim || 0,
    variance: strengths[i].variance,
  }));
}
