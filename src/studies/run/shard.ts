import { InputError } from "../../contract/errors.js";

/** The `index`th of `count` equal shares, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export function parseShard(text: string): Shard {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(text.trim()) ?? []).map(Number);
  if (index >= 1 && index <= count && count <= 1000) return { index, count };
  throw new InputError(
    `--shard ${text}: expected a share such as 2/4, from 1/N to N/N, with N up to the limit of 1,000`,
  );
}

/** The pairs of every matchup that fall to a shard. */
export function shareOf(games: number, { index, count }: Shard = { index: 1, count: 1 }): { from: number; to: number } {
  const edge = (shares: number): number => Math.ceil(((games / 2) * shares) / count);
  return { from: edge(index - 1), to: edge(index) };
}
