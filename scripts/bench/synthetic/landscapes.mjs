// Strength in Elo as a function of parameters from 0 to 1. Each has its optimum at 0 Elo.
const squares = (x, best, weight = () => 1) => x.reduce((sum, value, i) => sum + weight(i) * (value - best(i)) ** 2, 0);
const scattered = (i) => 0.2 + ((0.37 * (i + 1)) % 0.6);

export const landscapes = {
  "bowl, 2 parameters": { size: 2, elo: (x) => -600 * squares(x, scattered) },
  "bowl, 6 parameters of unequal weight": { size: 6, elo: (x) => -squares(x, scattered, (i) => 800 / 2 ** i) },
  "bowl, 12 parameters": { size: 12, elo: (x) => -200 * squares(x, scattered) },
  "slanting ridge, 4 parameters": {
    size: 4,
    elo: (x) =>
      -900 * (x[0] - x[1] - 0.2) ** 2 -
      120 * (x[0] + x[1] - 1.1) ** 2 -
      500 * (x[2] + x[3] - 0.9) ** 2 -
      100 * (x[2] - 0.3) ** 2,
  },
  "lopsided hill, 3 parameters": {
    size: 3,
    elo: (x) =>
      -60 * x.reduce((sum, value, i) => sum + Math.expm1(4 * (scattered(i) - value)) - 4 * (scattered(i) - value), 0),
  },
  "peak on a plateau, 3 parameters": { size: 3, elo: (x) => 100 * Math.expm1(-squares(x, scattered) / 0.08) },
  "optimum at the edge, 4 parameters": {
    size: 4,
    elo: (x) => -80 * x[0] - 150 * (1 - x[1]) ** 2 - 400 * squares(x.slice(2), scattered),
  },
  "two of 5 parameters with no effect": { size: 5, elo: (x) => -500 * squares(x.slice(0, 3), scattered) },
};

/** Against the fixed opponent, which the optimum beats by 50 Elo. */
export const winChance = (elo) => 1 / (1 + 10 ** (-(elo + 50) / 400));
