/**
 * A queue is the unit types of one lane, foremost first, packed into `width` bits each. Types count from 1,
 * so the empty queue is 0. A battle depends on nothing else, which is why gaps between units aren't kept here.
 */
export type Queue = number;

export const typeAt = (queue: Queue, place: number, width: number): number =>
  (queue >>> (place * width)) & ((1 << width) - 1);

export const inserted = (queue: Queue, place: number, type: number, width: number): Queue => {
  const shift = place * width;
  const ahead = queue & ((1 << shift) - 1);
  return ahead | (type << shift) | ((queue ^ ahead) << width);
};

export const removed = (queue: Queue, place: number, width: number): Queue => {
  const ahead = ((1 << (place * width)) - 1) | 0;
  return (queue & ahead) | ((queue >>> width) & ~ahead);
};

export const replaced = (queue: Queue, place: number, type: number, width: number): Queue =>
  queue ^ ((typeAt(queue, place, width) ^ type) << (place * width));
