import type { Pool } from "../runner/threads/pool.js";

/** For what has played on the main thread. */
export const cleanUps = new Set<() => Promise<void>>();

const pools = new Map<number, Pool>();

/** The threads of this process. They start when first asked for, and stay warm until it ends. */
export async function poolOf(workers?: number): Promise<Pool> {
  const { Pool, threadCount } = await import("../runner/threads/pool.js");
  const count = threadCount(workers);
  const pool = pools.get(count) ?? new Pool(count);
  pools.set(count, pool);
  return pool;
}

export async function closePools(): Promise<void> {
  await Promise.all([...cleanUps].map((cleanUp) => cleanUp()));
  for (const pool of pools.values()) await pool.close();
  pools.clear();
}
