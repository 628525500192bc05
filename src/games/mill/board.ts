import { bitsOf, countBits } from "../../util/bits.js";

/**
 * A set of points has a bit for each. Point 8 × ring + k runs clockwise round a ring from its top left corner,
 * the outer ring first; odd k are the middles of its sides, where the spokes cross.
 */
export type Points = number;

export const ALL_POINTS = 0xffffff;
const CORNERS = 0x555555;
const MIDDLES = 0xaaaaaa;

export const POINT_NAMES = "a7 d7 g7 g4 g1 d1 a1 a4 b6 d6 f6 f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3 c4".split(" ");

const COUNTS = Uint8Array.from({ length: 1 << 12 }, (_, half) => countBits(half));

export const countPoints = (points: Points): number => COUNTS[points & 0xfff] + COUNTS[points >> 12];

export const clockwise = (points: Points): Points => ((points << 1) & 0xfefefe) | ((points >> 7) & 0x010101);
export const anticlockwise = (points: Points): Points => ((points >> 1) & 0x7f7f7f) | ((points << 7) & 0x808080);
export const inward = (points: Points): Points => (points << 8) & MIDDLES;
export const outward = (points: Points): Points => (points >> 8) & MIDDLES;

export const neighboursOf = (points: Points): Points =>
  clockwise(points) | anticlockwise(points) | inward(points) | outward(points);

/** How many slides these stones have. */
export const countSlides = (stones: Points, free: Points): number => {
  // A slide is a link with a stone at one end and nothing at the other, so each is counted at one end of its link.
  const alongRings = (clockwise(stones) & free) | (clockwise(free) & stones);
  const alongSpokes = (inward(stones) & free) | (inward(free) & stones);
  return countPoints(alongRings) + countPoints(alongSpokes);
};

/** The points whose line's other two points both have one of these stones. */
export const completing = (stones: Points): Points => {
  const before = clockwise(stones);
  const after = anticlockwise(stones);
  const asMiddle = before & after & MIDDLES;
  const asCorner = (clockwise(stones & before) | anticlockwise(stones & after)) & CORNERS;
  const nextRing = (stones >> 8) | (stones << 16);
  const lastRing = (stones >> 16) | (stones << 8);
  return asMiddle | asCorner | (nextRing & lastRing & MIDDLES);
};

export const standingInMills = (stones: Points): Points => stones & completing(stones);

export const countMills = (stones: Points): number => {
  const sides = stones & clockwise(stones) & anticlockwise(stones) & MIDDLES;
  const spokes = stones & (stones >> 8) & (stones >> 16) & 0xaa;
  return countPoints(sides | (spokes >> 1));
};

export const LINES: readonly Points[] = bitsOf(MIDDLES).flatMap((middle) => {
  const point = 1 << middle;
  const side = point | clockwise(point) | anticlockwise(point);
  return middle < 8 ? [side, point * 0x010101] : [side];
});

const points = bitsOf(ALL_POINTS);

export const NEIGHBOURS = Int32Array.from(points, (point) => neighboursOf(1 << point));

/** Each point lies on two lines: those at 2 × point and at 2 × point + 1. */
export const LINES_AT = Int32Array.from(points.flatMap((point) => LINES.filter((line) => (line >> point) & 1)));
