/** For tests that play many games, or wait for many processes. `npm test` skips them, and `npm run test:all` doesn't. */
export const THOROUGH = { tags: ["thorough"] };
