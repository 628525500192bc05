// What the types of all tables are made of.
import type { Cell, Row } from "../contract/table.js";

/** A figure with its interval. */
export type WithInterval<Name extends string, Value = number> = Record<Name | `${Name}_low` | `${Name}_high`, Value>;

/** The rows of a table. A name that is known only while the program runs may be that of any cell. */
export type Rows<Columns> = (Readonly<Columns> & Row)[];

/**
 * The tables or columns that only some results have. Each is an index signature, so that it may be undefined under
 * `noUncheckedIndexedAccess`, and needs no guard without that.
 */
export type Sometimes<Members> = { [Name in keyof Members & string as `${Name}${string}`]: Members[Name] };

export type YesNo = "yes" | "no";

/** The value of each path that is swept or tuned. */
export type ByPath = Record<`${"rules" | "agents" | "randomOpening"}${string}`, Exclude<Cell, null>>;

/** `variant` is `default` where the config has none. */
export type OfVariant = { variant: string } & ByPath;

export type OfMatchup = OfVariant & { agent: string; opponent: string };

/** What a study adds where it goes by the margin. Each name takes its `_low` and `_high` along. */
export type ByMargin<Name extends string> = Sometimes<Record<Name, number | null>>;
