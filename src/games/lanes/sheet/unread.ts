// The columns that weren't read: which are passed over, and which are left out though they may matter.
import type { Completed, SheetOptions } from "../../../contract/sheet.js";
import { folded } from "../../../util/text.js";
import type { HeadedGrid } from "./grid.js";
import { isHarmless } from "./headers.js";

/** What a cell has where a type lacks the thing. */
const NOTHING = /^(?:|0+(?:[.,]0+)?%?|false|no|n|falsch|nein|\[\]|\{\})$/i;

interface Known {
  readonly used: ReadonlySet<number>;
  /** These make no difference, whatever they hold. */
  readonly idle: ReadonlySet<number>;
  /** These matter even where all types are alike in them. */
  readonly stats?: readonly number[];
}

export interface Unread extends Pick<Completed, "doubted" | "withAbility"> {
  readonly passedOver: string[];
  readonly leftOut: string[];
  /** Those that are left out. */
  readonly columns: number[];
}

export function unreadIn(
  grid: HeadedGrid,
  rows: readonly (readonly [name: string, row: number])[],
  { ignore }: SheetOptions,
  { used, idle, stats = [] }: Known,
): Unread {
  const textsIn = (column: number): string[] => rows.map(([, row]) => folded(grid.text(row, column)));
  const matters = (column: number): boolean => {
    const texts = textsIn(column);
    if (idle.has(column) || texts.every((text) => NOTHING.test(text))) return false;
    return stats.includes(column) || (new Set(texts).size > 1 && !isHarmless(grid.titles[column]));
  };
  const others = grid.columns.filter(
    (column) => !used.has(column) && (grid.hasHeader(column) || textsIn(column).some(Boolean)),
  );
  const columns = ignore.includes("*") ? [] : others.filter(matters);
  const withEntry = columns.map((column) => {
    const texts = textsIn(column);
    return rows.filter((_, i) => !NOTHING.test(texts[i])).map(([name]) => name);
  });
  const isRare = (names: readonly string[]): boolean => 2 * names.length < rows.length;
  const withAbility = new Set(withEntry.filter(isRare).flat());
  return {
    columns,
    passedOver: others.filter((column) => !columns.includes(column)).map((column) => grid.titles[column]),
    leftOut: columns.map((column) => grid.titles[column]),
    doubted: withEntry.every(isRare) ? withAbility : new Set(rows.map(([name]) => name)),
    withAbility,
  };
}
