// The numbers of a type that `--fix` may move where types are dealt.
import { stepped } from "../../config/variants.js";
import { parseDice, shiftedDice } from "../../games/lanes/battle/dice.js";
import type { LanesRules } from "../../games/lanes/rules/schema.js";
import type { DealtTable } from "../worth/table.js";
import { type CellPlace, stepOf, unlocked } from "./cells.js";
import type { CellEdit, FixTask } from "./method.js";

/** More of these makes a unit stronger under any table, and about in proportion. The first is tried first. */
const STATS = ["hp", "attack", "rate"] as const;

/** A stat of one type. Its sizes are numbers: those of dice are their means. */
export interface StatLever extends CellPlace {
  readonly size: number;
  readonly step: number;
  /** The nearest size that its column would have. */
  rounded(size: number): number;
  editTo(size: number): CellEdit;
}

export interface Levers {
  readonly isPriceFree: boolean;
  readonly stats: readonly StatLever[];
  /** The same for twins, which get the same changes. */
  readonly likeness: string;
}

function leverOf(place: CellPlace, old: number | string, columnStep: number): StatLever {
  const size = typeof old === "number" ? old : (parseDice(old)?.mean ?? 0);
  // Dice move by their constant.
  const step = typeof old === "number" ? columnStep : 1;
  const fewest = 1 - Math.ceil(size / step - 1e-9);
  const stepsTo = (wanted: number): number => Math.max(Math.min(fewest, 0), Math.round((wanted - size) / step));
  const rounded = (wanted: number): number => stepped(size, stepsTo(wanted), step);
  return {
    ...place,
    size,
    step,
    rounded,
    editTo: (wanted) => ({
      ...place,
      old,
      value: typeof old === "number" ? rounded(wanted) : shiftedDice(old, stepsTo(wanted)),
    }),
  };
}

/** By type: those that no lock names, and that the sheet has as plain cells. */
export function leversOf({ variant, options, isEditable }: FixTask, { types }: DealtTable): Map<string, Levers> {
  const units = Object.entries((variant.settings.rules as LanesRules).units);
  const places = units.flatMap(([unit, { against, ...row }]): CellPlace[] => [
    ...Object.keys(row).map((key) => ({ unit, stat: [key] })),
    ...Object.keys(against).map((enemy) => ({ unit, stat: ["against", enemy] })),
  ]);
  const keyOf = ({ unit, stat }: CellPlace): string => JSON.stringify([unit, stat]);
  const free = new Set(
    unlocked(places, options.lock ?? [])
      .filter(isEditable)
      .map(keyOf),
  );
  const targets = new Set(units.flatMap(([, { against }]) => Object.keys(against)));
  const steps = STATS.map((key) => stepOf(units.map(([, row]) => row[key]).filter((each) => typeof each === "number")));
  return new Map(
    units.map(([unit, row], at) => {
      const stats = STATS.flatMap((key, i) => {
        const place = { unit, stat: [key] };
        const old = row[key];
        return old && free.has(keyOf(place)) ? leverOf(place, old, steps[i]) : [];
      });
      const isPriceFree = free.has(keyOf({ unit, stat: ["cost"] }));
      const targeted = targets.has(unit) && unit;
      const likeness = JSON.stringify([
        row,
        targeted,
        types[at].hasAbility,
        isPriceFree,
        stats.map(({ stat }) => stat),
      ]);
      return [unit, { isPriceFree, stats, likeness }];
    }),
  );
}
