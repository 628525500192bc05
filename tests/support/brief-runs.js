/** For Node. Most code here runs briefly; left to itself, V8 spends a third of all time on optimising it. */
export const BRIEF_RUNS = "--interrupt-budget=700000";
