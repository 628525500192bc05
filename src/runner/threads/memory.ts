/** What a thread may keep in its heap, and again outside it, as in typed arrays. */
export const THREAD_MB = Number(process.env.SPARRING_HEAP_MB) || 2048;

/** The status with which a thread ends itself when it holds too much outside its heap. */
export const TOO_MUCH_OUTSIDE = 86;

export const OUT_OF_MEMORY = `ran out of memory (a thread has ${THREAD_MB} MB)`;
