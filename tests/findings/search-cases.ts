export const SEARCH_CASES = [];
