/** What a thread may keep in its heap, and again outside it, as in typed arrays. */
export const THREAD_MB = Number(process.env.SPARRING_HEAP_MB) || 2048;

/** Why a thread ended in mid-task. It writes this into shared memory, as the error that the pool gets doesn't say. */
export const ENDING = { exited: 1, crashed: 2, tooMuchOutsideHeap: 3 } as const;

export const OUT_OF_MEMORY = `ran out of memory (a thread has ${THREAD_MB} MB)`;
