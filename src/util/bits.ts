export const countBits = (set: number): number => {
  const pairs = set - ((set >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
};

export const lowestBit = (set: number): number => 31 - Math.clz32(set & -set);

export function bitsOf(set: number): number[] {
  const bits: number[] = [];
  for (let rest = set; rest !== 0; rest &= rest - 1) bits.push(lowestBit(rest));
  return bits;
}

/** The `n`th set bit, from 0. */
export const nthBit = (set: number, n: number): number => {
  let rest = set;
  for (let left = n; left > 0; left--) rest &= rest - 1;
  return lowestBit(rest);
};

/** MurmurHash3's finaliser: a bijection on 32 bits in which every input bit reaches every output bit. */
export const scramble = (word: number): number => {
  const a = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return b ^ (b >>> 16);
};

/** Two 32-bit hashes as one whole number below 2^52. */
export const joinHashes = (high: number, low: number): number => (high >>> 12) * 2 ** 32 + (low >>> 0);

export function hashText(text: string, seed: number): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = scramble(hash ^ text.charCodeAt(i)) + 0x9e3779b9;
  return hash | 0;
}
