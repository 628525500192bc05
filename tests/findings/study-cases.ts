export const STUDY_CASES = [];
