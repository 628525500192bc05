/** For tests that play many games, or wait for many processes. `npm run test:quick` leaves them out. */
export const THOROUGH = { tags: ["thorough"] };
