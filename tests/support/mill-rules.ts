export const MILL_VARIANTS = [
  {},
  { stones: 4, repetitions: 2 },
  { stones: 12, flying: false },
  { removeFromMills: "never", doubleMill: 2 },
  { removeFromMills: "always", drawAfter: 3, stones: 5 },
  { recloseDelay: 1, stones: 5 },
  { recloseDelay: 3, sameMill: "line", stones: 5 },
  { alternateLines: true, stones: 6, repetitions: 0 },
];
