import { bitsOf, countBits } from "./bits.js";

declare const members: unique symbol;

/** A set of the numbers 0 to 7, a bit each. `Of` says what they count, so that two kinds of set can't be mixed up. */
export type SmallSet<Of extends string = string> = number & { readonly [members]: Of };

export const EMPTY = 0 as SmallSet<never>;

export const only = <S extends SmallSet>(member: number): S => (1 << member) as S;
/** 0 up to but not including `count`. */
export const allBelow = <S extends SmallSet>(count: number): S => ((1 << count) - 1) as S;
export const has = (set: SmallSet, member: number): boolean => ((set >> member) & 1) === 1;
/** 1 or 0, for sums that would be slower with a branch. */
export const countOf = (set: SmallSet, member: number): number => (set >> member) & 1;
export const including = <S extends SmallSet>(set: S, member: number): S => (set | (1 << member)) as S;
export const excluding = <S extends SmallSet>(set: S, member: number): S => (set & ~(1 << member)) as S;
export const minus = <S extends SmallSet>(set: S, others: S): S => (set & ~others) as S;
export const withoutLowest = <S extends SmallSet>(set: S): S => (set & (set - 1)) as S;

const SIZES = Uint8Array.from({ length: 256 }, (_, set) => countBits(set));
const MEMBERS = new Uint8Array(256 * 8);
for (let set = 0; set < 256; set++) MEMBERS.set(bitsOf(set), set * 8);

export const sizeOf = (set: SmallSet): number => SIZES[set];
export const lowestOf = (set: SmallSet): number => MEMBERS[set << 3];
/** From 0, in rising order. */
export const nthOf = (set: SmallSet, n: number): number => MEMBERS[(set << 3) | n];
export const countBelow = (set: SmallSet, member: number): number => SIZES[set & ((1 << member) - 1)];
export const membersOf = (set: SmallSet): number[] => bitsOf(set);

/** The lowest members, as far as they follow each other without a gap. */
export const firstRun = <S extends SmallSet>(set: S): S => (set & ~((set | (set - 1)) + 1)) as S;
/** How many members lie below `run`, which shares none with the set. */
export const countBelowRun = <S extends SmallSet>(set: S, run: S): number => SIZES[set & (run - 1)];
