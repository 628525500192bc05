/** A move is 32 × from + to. Two values of `from` that are no point make it a placement or a removal. */
export type MillMove = number;

export const HAND = 24;
export const REMOVAL = 25;

export const moveOf = (from: number, to: number): MillMove => (from << 5) | to;
export const originOf = (move: MillMove): number => move >> 5;
export const targetOf = (move: MillMove): number => move & 31;
