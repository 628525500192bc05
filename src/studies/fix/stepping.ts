// Mends a table of which only worths are known. Nothing says what a number does in such a game, so steps are tried.
import { stepped } from "../../config/variants.js";
import type { Estimate } from "../../stats/intervals.js";
import { isObject, type JsonObject } from "../../util/json.js";
import type { Appraisal, Question } from "../worth/appraise.js";
import type { DealtTable } from "../worth/table.js";
import { isOff, type TypeVerdict } from "../worth/verdicts.js";
import { stepOf, unlocked } from "./cells.js";
import type { CellEdit, FixTask, Mender } from "./method.js";

/** A worth within this share of its limit is safely fair, so that other games find it fair too. */
const SAFE = 0.7;
/** Where no value of a number comes that near, this will do. Else the next number is tried too. */
const GOOD_ENOUGH = 0.8;
/** The first step is this share of the number. */
const FIRST_STEP = 0.25;
/** Two worths differ if they are so many errors apart. */
const CLEAR = 2.5;
/** Of one number: to find a value that goes far enough, and in all. */
const MOST_TRIALS = { outwards: 6, all: 10 };
/** A change is small enough once one that is smaller by this share is known to fall short. */
const CLOSE = 0.15;

/** A number of one type that may move. */
interface Dial {
  readonly stat: string;
  readonly old: number;
  readonly step: number;
  readonly least: number;
  readonly most: number;
  /** The lowest and the highest number of its column. */
  readonly ends: readonly [number, number];
  /** Whether more of it should make the type weaker. The trials may show otherwise. */
  readonly isPrice: boolean;
}

interface Trial {
  readonly value: number;
  readonly worth: Estimate;
  readonly off: number;
  /** The worth at which it would no longer be fair, on its side of 0. */
  readonly limit: number;
}

/** The search for one type. It turns one dial at a time. */
interface Search {
  at: number;
  trials: Trial[];
  isDone: boolean;
  /** By stat. */
  readonly values: Map<string, number>;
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
      const least = lowest > 0 ? Math.min(step, lowest) : lowest < 0 ? -Infinity : 0;
      return [stat, { stat, isPrice, step, least, most: Infinity, ends: [lowest, Math.max(...numbers)] as const }];
    }),
  );
  const dials = new Map(units.map(([unit]): [string, Dial[]] => [unit, []]));
  for (const { unit, stat, old } of unlocked(cells, options.lock ?? []).filter(isEditable))
    dials.get(unit)?.push({ ...(columns.get(stat[0]) as Omit<Dial, "old">), old });
  return new Map([...dials].map(([unit, own]) => [unit, inTurn(own)]));
}

/** The price comes first. One that is far above all others is the last resort. */
function inTurn(dials: Dial[]): Dial[] {
  const price = dials.find(({ isPrice }) => isPrice);
  if (!price || dials.length === 1) return dials;
  const most = price.ends[1] + Math.max(price.step, Math.abs(price.ends[1]));
  return [{ ...price, most }, ...dials.filter((dial) => dial !== price), price];
}

const nearestOf = (trials: readonly Trial[]): Trial => trials.reduce((a, b) => (b.off < a.off ? b : a));

const differ = ({ worth: a }: Trial, { worth: b }: Trial): boolean =>
  Math.abs(a.value - b.value) > CLEAR * Math.sqrt(a.variance + b.variance);

const trialOf = ({ worth, off, cuts }: TypeVerdict, value: number): Trial => ({
  value,
  worth,
  off,
  limit: cuts.decks[worth.value < 0 ? 1 : 2],
});

const isSafe = ({ worth, off, limit }: Trial): boolean =>
  off <= SAFE && Math.max(worth.low / limit, worth.high / limit) < 1;

const smallestFirst = (trials: readonly Trial[]): Trial[] =>
  trials.toSorted((a, b) => Math.abs(a.value - trials[0].value) - Math.abs(b.value - trials[0].value));

/** The smallest change that is safely fair, or else the fairest. One that didn't clearly help, or ran into its bound, is taken back. */
function keptOf({ most }: Dial, trials: readonly Trial[]): Trial {
  const best = smallestFirst(trials).find(isSafe) ?? nearestOf(trials);
  const hasHelped = differ(best, trials[0]) && trials.every(({ value }) => value < most);
  return best.off <= GOOD_ENOUGH || hasHelped ? best : trials[0];
}

/** Where it would have this worth, if that went straight through these two. */
const valueFor = (worth: number, a: Trial, b: Trial): number =>
  a.value + ((a.worth.value - worth) * (b.value - a.value)) / (a.worth.value - b.worth.value);

const rounded = ({ old, step, least, most }: Dial, value: number): number =>
  Math.max(least, stepped(old, Math.round((Math.min(most, value) - old) / step), step));

/** The values that are worth a trial, the likeliest first. */
function candidatesOf(dial: Dial, trials: readonly Trial[]): number[] {
  const [first] = trials;
  const enough = smallestFirst(trials).find((each) => isSafe(each) || each.worth.value * first.worth.value < 0);
  if (!enough) return trials.length <= MOST_TRIALS.outwards ? outwards(dial, trials) : [];
  return trials.length <= MOST_TRIALS.all ? inwards(dial, trials, enough) : [];
}

/** Between the smallest change that goes far `enough`, and the largest before it that doesn't. */
function inwards(dial: Dial, trials: readonly Trial[], enough: Trial): number[] {
  const [first] = trials;
  const change = enough.value - first.value;
  const short = smallestFirst(trials).findLast(({ value }) => (enough.value - value) * change > 0);
  if (!short) return [];
  const gap = enough.value - short.value;
  if (isSafe(enough) && gap / change <= CLOSE) return [];
  // Worths are seldom on a straight line, so each trial cuts off a good part of the gap.
  const share = (valueFor(SAFE * first.limit, short, enough) - short.value) / gap || 0.5;
  return [Math.min(0.75, Math.max(0.25, share)), 0.5]
    .map((each) => rounded(dial, short.value + each * gap))
    .filter((value) => (value - short.value) * (value - enough.value) < 0);
}

/** Beyond all values so far. */
function outwards(dial: Dial, trials: readonly Trial[]): number[] {
  const { step, ends, isPrice } = dial;
  const [first] = trials;
  const sorted = trials.toSorted((a, b) => a.value - b.value);
  const usual = first.worth.value > 0 === isPrice ? 1 : -1;
  return [usual, -usual]
    .flatMap((way) => {
      const side = (way > 0 ? sorted : sorted.toReversed()).filter(({ value }) => way * value >= way * first.value);
      const far = side[side.length - 1];
      const gone = Math.abs(far.value - first.value);
      // A price that is too high may be so for long before anything changes, so a flat stretch is crossed in ever longer steps.
      const isHelping = gone > 0 && differ(first, far) && far.off < first.off;
      if (gone > 0 && !isHelping && (differ(first, far) || side.length > 3)) return [];
      // The last of them goes well past the end of the column, before the number is given up.
      const pastEnd = side.length === 3 ? 2 * way * (ends[Number(way > 0)] - first.value) - gone : 0;
      const reach = isHelping
        ? Math.min(3 * gone, Math.abs(valueFor(0, first, far) - far.value))
        : Math.max(gone, pastEnd);
      const wanted = far.value + way * Math.max(step, reach || FIRST_STEP * Math.abs(first.value));
      // All the way back to the last value, since the game's schema may not take so long a step.
      return [1, 0.5, 0.25, 0].map((share) =>
        rounded(dial, far.value + way * step + share * (wanted - far.value - way * step)),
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
    return [...this.dials].flatMap(([unit, dials]) =>
      [...(this.searches.get(unit)?.values ?? [])].flatMap(([stat, value]) => {
        const { old } = dials.find((dial) => dial.stat === stat) as Dial;
        return value === old ? [] : { unit, stat: [stat], old, value };
      }),
    );
  }

  hasTriedAll(name: string): boolean {
    return (this.searches.get(name)?.at ?? 0) >= (this.dials.get(name)?.length ?? 0);
  }

  async step(_: Question, { types }: Appraisal): Promise<boolean> {
    const before = JSON.stringify(this.edits);
    const hasChanged = (): boolean => JSON.stringify(this.edits) !== before;
    const underWay = types.filter(({ name }) => this.searches.get(name)?.isDone === false);
    for (const type of underWay) await this.advance(type, this.searches.get(type.name) as Search);
    // A trial that goes too far may push other types off, so those wait until the table has settled.
    if (hasChanged()) return true;
    for (const type of types.filter((each) => isOff(each) && !underWay.includes(each))) {
      const { at = 0, values = new Map<string, number>() } = this.searches.get(type.name) ?? {};
      const search = { at, values, trials: [], isDone: false };
      this.searches.set(type.name, search);
      await this.advance(type, search);
    }
    return hasChanged();
  }

  settle({ types }: Appraisal): void {
    for (const type of types) {
      const search = this.searches.get(type.name);
      const dial = search?.isDone === false && this.dials.get(type.name)?.[search.at];
      if (!dial) continue;
      search.values.set(
        dial.stat,
        keptOf(dial, [...search.trials, trialOf(type, search.values.get(dial.stat) ?? dial.old)]).value,
      );
      search.isDone = true;
    }
  }

  restore(name: string): void {
    this.searches.delete(name);
  }

  private async advance(type: TypeVerdict, search: Search): Promise<void> {
    const { values } = search;
    let now = trialOf(type, 0);
    for (const dial of this.dials.get(type.name)?.slice(search.at) ?? []) {
      search.trials = [...search.trials, { ...now, value: values.get(dial.stat) ?? dial.old }];
      for (const value of candidatesOf(dial, search.trials)) {
        values.set(dial.stat, value);
        if (await this.task.settingsWith(this.edits)) return;
      }
      now = keptOf(dial, search.trials);
      values.set(dial.stat, now.value);
      if (now.off <= GOOD_ENOUGH) break;
      search.at++;
      search.trials = [];
    }
    search.isDone = true;
  }
}
