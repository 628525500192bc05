// Mends a table of which only worths are known. Nothing says what a number does in such a game, so steps are tried.
import { stepped } from "../../config/variants.js";
import type { Estimate } from "../../stats/intervals.js";
import { isObject, type JsonObject } from "../../util/json.js";
import type { Appraisal, Question } from "../worth/appraise.js";
import type { DealtTable } from "../worth/table.js";
import { isOff, type TypeVerdict } from "../worth/verdicts.js";
import { stepOf, unlocked } from "./cells.js";
import type { CellEdit, FixTask, Mender } from "./method.js";

/** A type is left alone once its worth is within this share of its limit, so that other games find it fair too. */
const NEAR_ENOUGH = 0.5;
/** Where no value of a number comes that near, this will do. Else the next number is tried too. */
const GOOD_ENOUGH = 0.8;
/** The first step is this share of the number. */
const FIRST_STEP = 0.25;
/** Two worths differ if they are so many errors apart. */
const CLEAR = 2.5;
/** Of one number. */
const MOST_TRIALS = 6;

/** A number of one type that may move. */
interface Dial {
  readonly stat: string;
  readonly old: number;
  readonly step: number;
  readonly least: number;
  /** Whether more of it should make the type weaker. The trials may show otherwise. */
  readonly isPrice: boolean;
}

interface Trial {
  readonly value: number;
  readonly worth: Estimate;
  readonly off: number;
}

/** The search for one type. It turns one dial at a time. */
interface Search {
  at: number;
  trials: Trial[];
  isDone: boolean;
  readonly values: Map<Dial, number>;
}

/** By type, its price first: the numbers that no lock names, and that the sheet has as plain cells. */
export function dialsOf({ variant, options, isEditable }: FixTask, table: DealtTable): Map<string, Dial[]> {
  const units = Object.entries(variant.settings.rules.units as JsonObject);
  const cells = units.flatMap(([unit, row]) =>
    Object.entries(isObject(row) ? row : {}).flatMap(([key, old]) =>
      typeof old === "number" ? { unit, stat: [key], old } : [],
    ),
  );
  const columns = new Map(
    [...new Set(cells.map(({ stat }) => stat[0]))].map((stat) => {
      const numbers = cells.flatMap((cell) => (cell.stat[0] === stat ? cell.old : []));
      const isPrice = stat === table.costKey;
      const step = isPrice ? table.step : Math.max(stepOf(numbers), Number(numbers.every(Number.isInteger)));
      const lowest = Math.min(...numbers);
      // A column without 0 may be one that the game divides by.
      return [stat, { stat, isPrice, step, least: lowest > 0 ? Math.min(step, lowest) : lowest < 0 ? -Infinity : 0 }];
    }),
  );
  const dials = new Map(units.map(([unit]): [string, Dial[]] => [unit, []]));
  for (const { unit, stat, old } of unlocked(cells, options.lock ?? []).filter(isEditable))
    dials.get(unit)?.push({ ...(columns.get(stat[0]) as Omit<Dial, "old">), old });
  for (const own of dials.values()) own.sort((a, b) => Number(b.isPrice) - Number(a.isPrice));
  return dials;
}

const nearestOf = (trials: readonly Trial[]): Trial => trials.reduce((a, b) => (b.off < a.off ? b : a));

const differ = ({ worth: a }: Trial, { worth: b }: Trial): boolean =>
  Math.abs(a.value - b.value) > CLEAR * Math.sqrt(a.variance + b.variance);

/** Where the worth would be 0, if it went straight through these two. */
const rootOf = (a: Trial, b: Trial): number =>
  a.value + (a.worth.value * (b.value - a.value)) / (a.worth.value - b.worth.value);

/** The values that are worth a trial, the likeliest first. */
function candidatesOf({ old, step, least, isPrice }: Dial, trials: readonly Trial[]): number[] {
  const [first] = trials;
  const sorted = trials.toSorted((a, b) => a.value - b.value);
  const rounded = (value: number): number => Math.max(least, stepped(old, Math.round((value - old) / step), step));
  const crossing = sorted.findIndex((each, i) => i > 0 && each.worth.value * sorted[i - 1].worth.value < 0);
  if (crossing > 0) {
    const [a, b] = [sorted[crossing - 1], sorted[crossing]];
    const between = rounded(Math.min(b.value - step, Math.max(a.value + step, rootOf(a, b))));
    return between > a.value && between < b.value ? [between] : [];
  }
  const usual = first.worth.value > 0 === isPrice ? 1 : -1;
  return [usual, -usual]
    .flatMap((way) => {
      const side = (way > 0 ? sorted : sorted.toReversed()).filter(({ value }) => way * value >= way * first.value);
      const far = side[side.length - 1];
      const gone = Math.abs(far.value - first.value);
      // A price that is too high may be so for long before anything changes, so a flat stretch is crossed in ever longer steps.
      const isHelping = gone > 0 && differ(first, far) && far.off < first.off;
      if (gone > 0 && !isHelping && (differ(first, far) || side.length > 3)) return [];
      const reach = isHelping ? Math.min(3 * gone, Math.abs(rootOf(first, far) - far.value)) : gone;
      const wanted = far.value + way * Math.max(step, reach || FIRST_STEP * Math.abs(first.value));
      // All the way back to the last value, since the game's schema may not take so long a step.
      return [1, 0.5, 0.25, 0].map((share) =>
        rounded(far.value + way * step + share * (wanted - far.value - way * step)),
      );
    })
    .filter((value) => trials.every((trial) => trial.value !== value));
}

/** All types that are off are searched at once, since the same games measure them all. */
export class Stepping implements Mender {
  readonly promoted = [];
  readonly tried = { all: 0, turning: 0 };
  private readonly searches = new Map<string, Search>();

  constructor(
    private readonly task: FixTask,
    private readonly dials: ReadonlyMap<string, readonly Dial[]>,
  ) {}

  get edits(): CellEdit[] {
    return [...this.dials.keys()].flatMap((unit) =>
      [...(this.searches.get(unit)?.values ?? [])].flatMap(([{ stat, old }, value]) =>
        value === old ? [] : { unit, stat: [stat], old, value },
      ),
    );
  }

  async step(_: Question, { types }: Appraisal): Promise<boolean> {
    const before = JSON.stringify(this.edits);
    const hasChanged = (): boolean => JSON.stringify(this.edits) !== before;
    const underWay = types.filter(({ name }) => this.searches.get(name)?.isDone === false);
    for (const type of underWay) await this.advance(type, this.searches.get(type.name) as Search);
    // A trial that goes too far may push other types off, so those wait until the table has settled.
    if (hasChanged()) return true;
    for (const type of types.filter((each) => isOff(each) && !underWay.includes(each))) {
      const { at = 0, values = new Map<Dial, number>() } = this.searches.get(type.name) ?? {};
      const search = { at, values, trials: [], isDone: false };
      this.searches.set(type.name, search);
      await this.advance(type, search);
    }
    return hasChanged();
  }

  restore(name: string): void {
    this.searches.delete(name);
  }

  private async advance(type: TypeVerdict, search: Search): Promise<void> {
    const { values } = search;
    let { worth, off } = type;
    for (const dial of this.dials.get(type.name)?.slice(search.at) ?? []) {
      const trials = [...search.trials, { value: values.get(dial) ?? dial.old, worth, off }];
      search.trials = trials;
      const goesOn = off > NEAR_ENOUGH && trials.length <= MOST_TRIALS;
      for (const value of goesOn ? candidatesOf(dial, trials) : []) {
        values.set(dial, value);
        if (await this.task.settingsWith(this.edits)) return;
      }
      // A change that didn't clearly help is taken back.
      const nearest = nearestOf(trials);
      const kept = nearest.off <= GOOD_ENOUGH || differ(nearest, trials[0]) ? nearest : trials[0];
      values.set(dial, kept.value);
      ({ worth, off } = kept);
      if (off <= GOOD_ENOUGH) break;
      search.at++;
      search.trials = [];
    }
    search.isDone = true;
  }
}
