import { scramble } from "../util/bits.js";

/** The only source of luck that keeps games reproducible. */
export interface Rng {
  /** Uniform in [0, 1). */
  next(): number;
  /** Uniform among 0, 1, …, n − 1. */
  int(n: number): number;
  /** Any entry, each as likely as the next. */
  pick<T>(list: readonly T[]): T;
}

const PER_WORD = 2 ** -32;

/** Chris Doty-Humphrey's sfc32. What it yields is part of the format: a change means a new `playVersion`. */
export class Stream implements Rng {
  private a = 0;
  private b = 0;
  private c = 0;
  private counter = 0;

  constructor(seed = 0, index = 0, purpose = 0) {
    this.reseed(seed, index, purpose);
  }

  /** Different (seed, index, purpose) give unrelated streams. `seed` is a safe integer, `index` below 2^32. */
  reseed(seed: number, index: number, purpose: number): void {
    // Every step can be undone, so no two inputs share a state.
    const a = scramble((seed | 0) + 0x9e3779b9);
    const b = scramble((index | 0) ^ a);
    const c = scramble(((Math.floor(seed * PER_WORD) << 8) | purpose) + b);
    this.a = scramble(a ^ c);
    this.b = scramble(b + this.a);
    this.c = scramble(c ^ this.b);
    this.counter = 1;
  }

  next(): number {
    const { b, c } = this;
    const word = (this.a + b + this.counter) | 0;
    this.counter = (this.counter + 1) | 0;
    this.a = b ^ (b >>> 9);
    this.b = (c + (c << 3)) | 0;
    this.c = (((c << 21) | (c >>> 11)) + word) | 0;
    return (word >>> 0) * PER_WORD;
  }

  int(n: number): number {
    const drawn = this.next() * n;
    return n <= 2 ** 30 ? drawn | 0 : Math.floor(drawn);
  }

  pick<T>(list: readonly T[]): T {
    return list[this.int(list.length)];
  }
}
