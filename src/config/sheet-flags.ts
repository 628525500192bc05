// The flags that say how a unit sheet is to be read.
import { InputError } from "../contract/errors.js";
import type { Override } from "./overrides.js";

export interface SheetFlags {
  readonly column?: readonly string[];
  readonly ignore?: readonly string[];
  readonly where?: readonly string[];
  readonly elements?: string;
}

const UNITS = ["rules", "units"];

const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());

function overrideOf(name: string, text: string, path: string[], value: unknown, join?: Override["join"]): Override {
  const words = [`--${name}`, text];
  return { dotted: path.join("."), path, value, join, flag: words.join(" "), words, needsSheet: name !== "elements" };
}

function column(text: string): Override {
  const [, key, header] = /^\s*([^=]+?)\s*=\s*(\S.*)$/s.exec(text) ?? [];
  if (key === undefined) throw new InputError(`--column ${text}: expected STAT=HEADER, such as hp=Toughness`);
  return overrideOf("column", text, [...UNITS, "columns", key], header);
}

/** It joins the criteria that are there. Only plain values replace those of the config. `known` are the earlier flags', by header. */
function where(text: string, known: Map<string, string[]>): Override {
  const [, header, operator, rest] = /^\s*(.+?)\s*(<>|[<>]=?|=)(.*)$/s.exec(text) ?? [];
  if (header === undefined)
    throw new InputError(`--where ${text}: expected HEADER=VALUES, such as faction=zerg,terran`);
  const criterion = (operator === "=" ? "" : operator) + rest.trim();
  const others = known.get(header) ?? [];
  known.set(header, [...others, criterion]);
  const stays = (old: unknown): boolean =>
    operator !== "=" || /^[<>]/.test(String(old)) || others.includes(String(old));
  const join = (old: unknown): unknown[] => [...listOf(old).filter(stays), criterion];
  return overrideOf("where", text, [...UNITS, "where", header], [criterion], join);
}

export function sheetOverrides(flags: SheetFlags): Override[] {
  // cmd leaves single quotes in.
  const texts = (given: readonly string[] = []): string[] => given.map((text) => text.replace(/^'(.*)'$/s, "$1"));
  const known = new Map<string, string[]>();
  return [
    ...texts(flags.column).map(column),
    ...texts(flags.ignore).map((text) =>
      overrideOf("ignore", text, [...UNITS, "ignore"], [text], (old) => [...listOf(old), text]),
    ),
    ...texts(flags.where).map((text) => where(text, known)),
    ...texts(listOf(flags.elements) as string[]).map((file) =>
      overrideOf("elements", file, ["rules", "elements"], file),
    ),
  ];
}
