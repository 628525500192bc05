export const MAX_LANES = 6;
export const MAX_ACTION_POINTS = 6;
