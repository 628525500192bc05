import type { Rng } from "../../../contract/rng.js";

/** An attack that varies from blow to blow. It is never below 0. */
export interface Dice {
  readonly mean: number;
  /** Each value, with its chance. */
  readonly odds: readonly (readonly [value: number, chance: number])[];
  roll(rng: Rng): number;
}

/** Over all dice of one attack. */
export const MOST_PIPS = 1000;
/** The odds of a wider span are those of this many equal steps. */
const MOST_STEPS = 200;

const SPAN = /^(\d+(?:\.\d+)?)-(\d+(?:\.\d+)?)$/;
const THROW = /^((?:\d*d\d+\+)*\d*d\d+)([-+]\d+(?:\.\d+)?)?$/;

function withOdds(odds: Dice["odds"], roll: Dice["roll"]): Dice {
  const mean = odds.reduce((sum, [value, chance]) => sum + value * chance, 0);
  return { mean: Number(mean.toPrecision(12)), odds, roll };
}

/** Between whole numbers it is a whole number. */
function span(low: number, high: number): Dice {
  const isWhole = Number.isInteger(low) && Number.isInteger(high);
  const count = high - low + Number(isWhole);
  const steps = isWhole ? Math.min(count, MOST_STEPS) : MOST_STEPS;
  const start = isWhole ? low - 0.5 : low;
  return withOdds(
    Array.from({ length: steps }, (_, step) => [start + (count * (step + 0.5)) / steps, 1 / steps]),
    (rng) => low + (isWhole ? rng.int(count) : count * rng.next()),
  );
}

/** `dice` has the number of sides of each. */
function throwOf(dice: readonly number[], constant: number): Dice {
  let chances = [1];
  for (const sides of dice) {
    const next = new Array<number>(chances.length + sides).fill(0);
    chances.forEach((chance, sum) => {
      for (let face = 1; face <= sides; face++) next[sum + face] += chance / sides;
    });
    chances = next;
  }
  return withOdds(
    chances.map((chance, sum) => [Math.max(0, sum + constant), chance] as const).filter(([, chance]) => chance > 0),
    (rng) =>
      Math.max(
        0,
        dice.reduce((sum, sides) => sum + 1 + rng.int(sides), constant),
      ),
  );
}

/** Reads dice such as `2d6+1`, or a span such as `3-5`. */
export function parseDice(written: string): Dice | undefined {
  const text = written.replace(/\s/g, "").toLowerCase();
  const ends = SPAN.exec(text)?.slice(1).map(Number);
  if (ends) return ends[0] <= ends[1] && ends[1] <= 1e12 ? span(ends[0], ends[1]) : undefined;
  const [, terms, constant = "0"] = THROW.exec(text) ?? [];
  if (terms === undefined || Math.abs(Number(constant)) > 1e12) return undefined;
  const dice: number[] = [];
  let pips = 0;
  for (const term of terms.split("+")) {
    const [count, sides] = term.split("d").map((part) => Number(part || 1));
    if (count === 0 || sides === 0 || (pips += count * sides) > MOST_PIPS) return undefined;
    for (let i = 0; i < count; i++) dice.push(sides);
  }
  return throwOf(dice, Number(constant));
}

/** Dice with so much added to their constant, or a span with so much added to its ends. Neither goes below 0. */
export function shiftedDice(written: string, by: number): string {
  const text = written.replace(/\s/g, "").toLowerCase();
  const moved = (number: string): number => Number((Number(number) + by).toPrecision(12));
  const ends = SPAN.exec(text)?.slice(1);
  if (ends) return ends.map((end) => Math.max(0, moved(end))).join("-");
  const [, terms, constant = "0"] = THROW.exec(text) ?? [];
  return `${terms}${moved(constant) > 0 ? "+" : ""}${moved(constant) || ""}`;
}
