/** Up to this many distinct values are kept exactly; beyond it, bins double in width. */
const MAX_BINS = 4096;

/** Bin `bins[i]` covers `width` whole numbers from `bins[i] × width`, and has `entries[i]`. Bins ascend. */
export interface Histogram {
  readonly width: number;
  readonly bins: readonly number[];
  readonly entries: readonly number[];
}

/** How two entries of one bin become one: counts add up, and of game numbers the lowest stays. */
type Combine = (a: number, b: number) => number;

const add: Combine = (a, b) => a + b;

/** The narrowest histogram of these values, so the same however they were split up and merged. */
export function histogramOf(entries: Iterable<readonly [number, number]>, combine = add, leastWidth = 1): Histogram {
  const sorted = [...entries].sort((a, b) => a[0] - b[0]);
  for (let width = leastWidth; ; width *= 2) {
    const bins: number[] = [];
    const combined: number[] = [];
    for (const [value, entry] of sorted) {
      const bin = Math.floor(value / width) + 0;
      const last = bins.length - 1;
      if (bins[last] === bin) combined[last] = combine(combined[last], entry);
      else {
        bins.push(bin);
        combined.push(entry);
      }
    }
    if (bins.length <= MAX_BINS) return { width, bins, entries: combined };
  }
}

export function mergeHistograms(a: Histogram, b: Histogram, combine = add): Histogram {
  const entries = [a, b].flatMap(({ width, bins, entries }) =>
    bins.map((bin, i) => [bin * width, entries[i]] as const),
  );
  return histogramOf(entries, combine, Math.max(a.width, b.width));
}

/** The index of the bin that holds the `rank`th value, from 0. */
export function binAtRank({ entries }: Histogram, rank: number): number {
  let rest = rank;
  return entries.findIndex((count) => (rest -= count) < 0);
}

export function middleOf({ width, bins }: Histogram, index: number): number {
  return bins[index] * width + (width - 1) / 2;
}

export function medianOf(histogram: Histogram): number {
  const last = histogram.entries.reduce(add, 0) - 1;
  const at = (rank: number): number => middleOf(histogram, binAtRank(histogram, rank));
  return (at(Math.floor(last / 2)) + at(Math.ceil(last / 2))) / 2;
}
