// The columns that hold a number for each type, and what their cells mean.
import { type Read, SheetError, Trouble } from "../../../contract/sheet.js";
import { compileFormula, FormulaError } from "../../../util/formula.js";
import { median } from "../../../util/lists.js";
import { percentIn, quoted, suggestion } from "../../../util/text.js";
import { parseDice } from "../battle/dice.js";
import { LEAST_RATE, MAX_STAT } from "../rules/limits.js";
import type { HeadedGrid } from "./grid.js";
import { distanceTo, endOfAttack, identifierOf, saysPercent, byDistance } from "./headers.js";
import { MELEE } from "./words.js";

export const FURTHER_STATS = ["defense", "speed", "range", "rate", "hit", "dodge", "crit", "cost", "tier"] as const;

type Stat = "hp" | "attack" | (typeof FURTHER_STATS)[number];

/** One stat, from one column or from several. */
export interface StatColumn {
  readonly title: string;
  readonly columns: readonly number[];
  /** A text is dice or a span. */
  read(row: number): Read<number | string>;
  /** How its cells were understood, where that isn't plain. */
  readonly assumed?: string;
}

type Reader = (row: number) => Read<number | string>;

/** Ranges that are all above this can't be places in a lane. */
const MOST_PLACES = 8;

const LEAST: Partial<Record<string, number>> = { speed: -Infinity, tier: -Infinity };
const MOST: Partial<Record<string, number>> = { rate: 1e6, hit: 1, dodge: 1, crit: 1 };

const tidy = (value: number): number => Number(value.toPrecision(12));

const numbersOf = (read: Reader, rows: readonly number[]): number[] =>
  rows.map(read).filter((value) => typeof value === "number");

/** Dice or a span as `parseDice` takes them, from how people write them. */
function diceIn(text: string): string | undefined {
  const plain = text
    .toLowerCase()
    .replace(/^'|\s/g, "")
    .replace(/[–—−~～]|\.\.|to|bis/, "-")
    .replace(/w(?=\d)/g, "d")
    .replace(/,(?=\d{1,2}\b)/g, ".");
  return text.length < 50 && parseDice(plain) ? plain : undefined;
}

export function plainReader(grid: HeadedGrid, column: number): (row: number) => Read {
  return (row) => (grid.text(row, column) === "" ? undefined : grid.sheet.number(row, column));
}

export function plainColumn(grid: HeadedGrid, column: number): StatColumn {
  return { title: grid.titles[column], columns: [column], read: plainReader(grid, column) };
}

/** A number, or else dice or a span. */
export function diceReader(grid: HeadedGrid, column: number): Reader {
  const plain = plainReader(grid, column);
  return (row) => {
    const value = plain(row);
    if (!(value instanceof Trouble) || value.isNumeric) return value;
    const text = grid.text(row, column);
    return (
      diceIn(text) ?? new Trouble(`expected a number, dice such as 2d6+1 or a span such as 3-5, found ${quoted(text)}`)
    );
  };
}

export const meanOf = (value: Read<number | string>): Read =>
  typeof value === "string" ? parseDice(value)?.mean : value;

/** Of a stat's columns, the one to blame for a row that can't be read. */
export function columnAtFault(grid: HeadedGrid, { columns }: StatColumn, row: number): number {
  const isBad = (column: number): boolean =>
    percentIn(grid.text(row, column)) === undefined && diceReader(grid, column)(row) instanceof Trouble;
  return columns.find(isBad) ?? columns[0];
}

function chanceColumn(
  grid: HeadedGrid,
  column: number,
  stat: Stat,
  rows: readonly number[],
  isNamed: boolean,
): Partial<StatColumn> {
  const plain = plainReader(grid, column);
  const bare = numbersOf(plain, rows);
  const areWhole = bare.every(Number.isInteger);
  const passOne = bare.some((value) => value > 1);
  const isLikeAccuracy = stat === "hit" && median(bare) >= 50 && median(bare) <= 100;
  const arePercent = saysPercent(grid.titles[column]) ? passOne || areWhole : passOne && (isNamed || isLikeAccuracy);
  // Whole numbers that aren't percent are ratings, or yes and no.
  const areRatings = areWhole && !arePercent && !isNamed && !(stat === "hit" && bare.every((value) => value === 1));
  return {
    assumed:
      arePercent && bare.length > 0 && !saysPercent(grid.titles[column])
        ? `${grid.titles[column]} is in percent.`
        : undefined,
    read(row) {
      const value = percentIn(grid.text(row, column)) ?? plain(row);
      if (typeof value !== "number" || typeof plain(row) !== "number") return value;
      if (areRatings && value !== 0) return new Trouble(`expected a chance such as 0.7 or 70%, found ${value}`);
      return arePercent ? tidy(value / 100) : value;
    },
  };
}

function rangeColumn(grid: HeadedGrid, column: number, rows: readonly number[]): Partial<StatColumn> {
  const cell = diceReader(grid, column);
  const far: Reader = (row) => {
    const value = MELEE.test(grid.text(row, column)) ? 1 : cell(row);
    if (typeof value !== "string" && !(value instanceof Trouble)) return value;
    return typeof value === "string" && !value.includes("d")
      ? Number(value.split("-")[1])
      : grid.sheet.number(row, column);
  };
  const least = numbersOf(far, rows).reduce((a, b) => Math.min(a, b), Infinity);
  if (least <= MOST_PLACES || least === Infinity) return { read: far };
  return {
    assumed: `${grid.titles[column]} is in pixels, and ${least} of them are one place in a lane.`,
    read(row) {
      const value = far(row);
      return typeof value === "number" ? tidy(value / least) : value;
    },
  };
}

function intervalColumn(grid: HeadedGrid, column: number, rows: readonly number[]): Partial<StatColumn> {
  const time: Reader = (row) => {
    const [, seconds] = /^([\d.,]+) ?s$/.exec(grid.text(row, column)) ?? [];
    return seconds === undefined ? plainReader(grid, column)(row) : grid.sheet.parse(seconds);
  };
  const times = numbersOf(time, rows).filter((value) => value > 0);
  const usual = times.length > 0 ? median(times) : 1;
  const others = times.length < rows.length ? `; where it is 0 or empty, it is the median, ${tidy(usual)}` : "";
  return {
    assumed: `${grid.titles[column]} is the time between two blows${others}.`,
    read(row) {
      const value = time(row) || usual;
      return typeof value === "number" ? 1 / value : value;
    },
  };
}

function spanColumn(grid: HeadedGrid, low: number, high: number): StatColumn {
  const ends = [plainReader(grid, low), plainReader(grid, high)];
  return {
    title: `${grid.titles[low]} to ${grid.titles[high]}`,
    columns: [low, high],
    read(row) {
      const [least, most] = ends.map((read) => read(row));
      if (typeof least !== "number" || typeof most !== "number")
        return least instanceof Trouble ? least : (most ?? least);
      if (least === most) return least;
      return (
        diceIn(`${least}-${most}`) ??
        new Trouble(`expected the least damage and then the most, found ${least} and ${most}`, true)
      );
    },
  };
}

function within(stat: string, whole: StatColumn): StatColumn {
  const least = LEAST[stat] ?? 0;
  const most = MOST[stat] ?? MAX_STAT;
  const expected =
    most === 1
      ? "a chance from 0 to 1, or up to 100%"
      : `a number ${least === 0 ? "from 0 " : ""}up to ${most.toExponential()}`;
  return {
    ...whole,
    read(row) {
      const value = whole.read(row);
      if (stat === "rate" && typeof value === "number" && value > 0 && value < LEAST_RATE)
        return new Trouble(`expected at least ${LEAST_RATE} blows in a unit of time, found ${tidy(value)}`, true);
      if (typeof value !== "number" || (value >= least && Math.abs(value) <= most)) return value;
      const floor = stat === "hp" ? "a number above 0" : "0 or more";
      return new Trouble(`expected ${value < least ? floor : expected}, found ${value}`, most !== 1);
    },
  };
}

/** A column as this stat. `isNamed` is whether the user has said that it is. */
function columnAs(grid: HeadedGrid, stat: Stat, column: number, rows: readonly number[], isNamed = false): StatColumn {
  const title = grid.titles[column];
  const dice = diceReader(grid, column);
  const own = (): Partial<StatColumn> => {
    if (stat === "attack") return { read: dice };
    if (stat === "hp") {
      const hasDice = rows.some((row) => typeof dice(row) === "string");
      return {
        read: (row) => meanOf(dice(row)),
        assumed: hasDice ? `Where ${title} has dice or a span, its mean counts.` : undefined,
      };
    }
    if (stat === "range") return rangeColumn(grid, column, rows);
    if (stat === "rate")
      return distanceTo("interval", title) === undefined
        ? { assumed: `A higher ${title} means more blows.` }
        : intervalColumn(grid, column, rows);
    return MOST[stat] === 1 ? chanceColumn(grid, column, stat, rows, isNamed) : {};
  };
  return within(stat, { ...plainColumn(grid, column), ...own() });
}

/** Whether most of its filled cells are of its kind. Zeros say little about that. */
function hasItsKind({ read, columns }: StatColumn, grid: HeadedGrid, rows: readonly number[]): boolean {
  const filled = rows.filter((row) => columns.some((column) => grid.text(row, column) !== ""));
  const values = filled.map(read).filter((value) => value !== 0);
  const odd = values.filter((value) => value instanceof Trouble && !value.isNumeric);
  return filled.length > 0 && 2 * odd.length <= values.length;
}

/** Of these columns, the plainest whose header and cells both fit a stat. */
export function findStat(
  grid: HeadedGrid,
  stat: Stat,
  among: readonly number[],
  rows: readonly number[],
): StatColumn | undefined {
  const distanceOf = (column: number): number | undefined =>
    distanceTo(stat, grid.titles[column]) ??
    (stat === "rate" ? distanceTo("interval", grid.titles[column]) : undefined);
  const endOf = (column: number): number => (stat === "attack" ? endOfAttack(grid.titles[column]) : -1);
  const [low, high] = [0, 1].map((end) => among.find((column) => endOf(column) === end));
  const spanOf = (column: number): StatColumn | undefined =>
    column === high && low !== undefined ? within(stat, spanColumn(grid, low, high)) : undefined;
  for (const column of byDistance(among, (each) => distanceOf(each) ?? (spanOf(each) && Infinity))) {
    const candidate = spanOf(column) ?? columnAs(grid, stat, column, rows);
    if (hasItsKind(candidate, grid, rows)) return candidate;
  }
  return undefined;
}

export function formulaColumn(grid: HeadedGrid, key: string, formula: string): StatColumn {
  const columns: number[] = [];
  const lookUp = (name: string): ((cells: readonly number[]) => number) => {
    const column = grid.find(name);
    if (column === undefined)
      throw new FormulaError(`there is no column ${quoted(name)}; ${suggestion(name, grid.titles.map(identifierOf))}`);
    const at = columns.push(column) - 1;
    return (cells) => cells[at];
  };
  try {
    const compute = compileFormula(formula, lookUp);
    const read: Reader = (row) => {
      const cells = columns.map((column) => percentIn(grid.text(row, column)) ?? meanOf(diceReader(grid, column)(row)));
      if (cells.length > 0 && cells.every((cell) => cell === undefined)) return undefined;
      const value =
        cells.find((cell) => cell instanceof Trouble) ?? tidy(compute(cells.map((cell) => Number(cell ?? 0))));
      return value instanceof Trouble || Number.isFinite(value)
        ? value
        : new Trouble(`${formula} gives no number here`, true);
    };
    return { title: formula, columns, read };
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    const why = /[-+*/(?]/.test(formula)
      ? error.message
      : `there is no such column; ${suggestion(formula, grid.titles)}`;
    throw new SheetError(`${grid.sheet.name}: ${grid.sheet.flag("column", `${key}=${formula}`)}: ${why}`);
  }
}

export const isStat = (key: string): key is Stat => ["hp", "attack", ...FURTHER_STATS].includes(key);

/** The column that the user means, unless that is a formula. */
export function columnWritten(grid: HeadedGrid, written: string): number | undefined {
  // Signs don't count in a header, but `1/Delay` is not the column `1 Delay`, nor `-Speed` the column `Speed`.
  const found = grid.find(written);
  return found !== undefined && (!/[-+*/]/.test(written) || /[-+*/]/.test(grid.titles[found])) ? found : undefined;
}

/** What the user has named for a key: a header, or a formula of headers. */
export function namedColumn(grid: HeadedGrid, key: string, written: string, rows: readonly number[]): StatColumn {
  const column = columnWritten(grid, written);
  if (column === undefined)
    return isStat(key) ? within(key, formulaColumn(grid, key, written)) : formulaColumn(grid, key, written);
  return isStat(key) ? columnAs(grid, key, column, rows, true) : plainColumn(grid, column);
}
