/** The items that share a key, in the order in which the keys first come up. */
export function groupsOf<T>(items: readonly T[], keyOf: (item: T) => unknown): [string, T[]][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = String(keyOf(item));
    if (groups.get(key)?.push(item) === undefined) groups.set(key, [item]);
  }
  return [...groups];
}

export function median(numbers: readonly number[]): number {
  const sorted = [...numbers].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
