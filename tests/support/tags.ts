/** For tests that play many games, or wait for many processes. `npm run test:thorough` runs them, and `npm test` the rest. */
export const THOROUGH = { tags: ["thorough"] };
