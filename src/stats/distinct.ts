const KEPT = 4096;
const HASH_RANGE = 2 ** 52;

/** The smallest distinct hashes of some games, ascending, as doubles in base64. Sketches merge exactly. */
export type Sketch = string;

/** Sorts `hashes` in place. */
export function sketchOf(hashes: Float64Array): Sketch {
  hashes.sort();
  let kept = 0;
  for (let i = 0; i < hashes.length && kept < KEPT; i++) {
    if (kept === 0 || hashes[i] !== hashes[kept - 1]) hashes[kept++] = hashes[i];
  }
  return Buffer.from(hashes.buffer, hashes.byteOffset, 8 * kept).toString("base64");
}

function hashesIn(...sketches: Sketch[]): Float64Array {
  const bytes = new Uint8Array(Buffer.concat(sketches.map((sketch) => Buffer.from(sketch, "base64"))));
  return new Float64Array(bytes.buffer, 0, Math.floor(bytes.length / 8));
}

export function mergeSketches(a: Sketch, b: Sketch): Sketch {
  return sketchOf(hashesIn(a, b));
}

/** Exact below 4,096; from there an estimate with a standard error of 1.6%. */
export function countDistinct(sketch: Sketch, games: number): number {
  const hashes = hashesIn(sketch);
  if (hashes.length < KEPT) return hashes.length;
  return Math.min(games, Math.max(KEPT, Math.round(((KEPT - 1) * HASH_RANGE) / hashes[KEPT - 1])));
}
