export const MAX_LANES = 6;
export const MAX_CELLS = 8;
export const MAX_ACTION_POINTS = 6;
export const MAX_TYPES = 2000;
/** A side has at most this many types in one game. From a larger table it is dealt some. */
export const MAX_DECK = 24;
export const USUAL_DECK = 8;
/** Hit points in thousandths must stay exact in a double. */
export const MAX_STAT = 1e12;
/** At a slower rate, the time of a long battle would be more than a number can hold. */
export const LEAST_RATE = 1e-12;
