import { quoted } from "./text.js";

export type Path = readonly (string | number)[];
export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A member of an object or list, never one that it inherits. */
export function member(value: unknown, key: string | number): unknown {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key)
    ? (value as JsonObject)[key]
    : undefined;
}

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce(member, value);
}

export function mapValues<A, B>(
  object: Readonly<Record<string, A>>,
  map: (value: A, key: string) => B,
): Record<string, B> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));
}

export function deepFrozen<T>(value: T): T {
  if (typeof value === "object" && value !== null && !ArrayBuffer.isView(value) && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(deepFrozen);
  }
  return value;
}

/** A value that differs. Where only the order of its keys does, `before` and `after` are those. */
export interface Difference {
  readonly path: Path;
  readonly before: unknown;
  readonly after: unknown;
  readonly isOrder?: boolean;
}

export function differencesOf(before: unknown, after: unknown, path: Path = []): Difference[] {
  const alike = Array.isArray(before) && Array.isArray(after) && before.length === after.length;
  if (!alike && !(isObject(before) && isObject(after)))
    return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ path, before, after }];
  const oldKeys = Object.keys(before as object);
  const newKeys = Object.keys(after as object);
  const inner = [...new Set([...oldKeys, ...newKeys])].flatMap((key) =>
    differencesOf(member(before, key), member(after, key), [...path, key]),
  );
  // The order of a table of things, such as unit types, is part of the game.
  const reordered = oldKeys.join("\n") !== newKeys.join("\n") && Object.values(before as object).every(isObject);
  return inner.length === 0 && reordered ? [{ path, before: oldKeys, after: newKeys, isOrder: true }] : inner;
}

/** "rules.rounds: 10 → 12" */
export function differenceText({ path, before, after, isOrder }: Difference): string {
  const show = (value: unknown): string => (value === undefined ? "(absent)" : quoted(value));
  return `${path.join(".").replace(" of.", " of ")}: ${isOrder ? "the order " : ""}${show(before)} → ${show(after)}`;
}

/** One line for each place where two values differ. */
export const differences = (before: unknown, after: unknown, path: Path = []): string[] =>
  differencesOf(before, after, path).map(differenceText);
