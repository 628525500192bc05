import { type Row, rowsOf } from "../../contract/table.js";
import type { Result } from "../../store/result.js";
import { variantPrefix } from "../../util/text.js";
import type { Content } from "../html.js";

/** A part of the report: a heading, and what stands below it. */
export type Section = readonly [heading: string, content: readonly Content[]];

export function rowsIn({ tables }: Pick<Result, "tables">, name: string): Row[] {
  const table = tables.find((each) => each.name === name);
  return table ? rowsOf(table) : [];
}

/** A row's label, with its variant where there is any to speak of. */
export function labelled({ variant }: Row, label: unknown): string {
  return variantPrefix(String(variant)) + String(label);
}

export const matchupIn = ({ agent, opponent }: Row): string => `${agent} – ${opponent}`;

/** Draws the first few groups, and says so if there are more. */
export function firstOf<T>(most: number, groups: readonly T[], draw: (group: T) => Content): Content[] {
  const rest = groups.length > most && `The first ${most} of ${groups.length} are drawn; the tables have the rest.`;
  return [...groups.slice(0, most).map(draw), rest];
}
