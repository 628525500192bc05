declare const packed: unique symbol;

/**
 * A queue is the unit types of one lane, foremost first, packed into `width` bits each. Types count from 1,
 * so the empty queue is 0. A built-in battle depends on nothing else. For one that sees cells, a queue has a 0 for each empty cell.
 */
export type Queue = number & { readonly [packed]: true };

export const NOBODY = 0 as Queue;

export const typeAt = (queue: Queue, place: number, width: number): number =>
  (queue >>> (place * width)) & ((1 << width) - 1);

export const foremost = (queue: Queue, width: number): number => queue & ((1 << width) - 1);
export const behindForemost = (queue: Queue, width: number): Queue => (queue >>> width) as Queue;

export const inserted = (queue: Queue, place: number, type: number, width: number): Queue => {
  const shift = place * width;
  const ahead = queue & ((1 << shift) - 1);
  return (ahead | (type << shift) | ((queue ^ ahead) << width)) as Queue;
};

export const removed = (queue: Queue, place: number, width: number): Queue => {
  const ahead = ((1 << (place * width)) - 1) | 0;
  return ((queue & ahead) | ((queue >>> width) & ~ahead)) as Queue;
};

/** With `type` in a place that has `old`, which may be 0 for a place just opened. */
export const replaced = (queue: Queue, place: number, old: number, type: number, width: number): Queue =>
  (queue ^ ((old ^ type) << (place * width))) as Queue;
