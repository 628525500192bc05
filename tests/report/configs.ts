// Small configs of the kinds that are hard to draw.
import { plugin } from "../support/command.js";

export const SCRIPT = "<script>alert(1)</script>";
export const END = "</script><img src=x>";

const pair = { changed: { type: "documented" }, greedy: { type: "greedy" } };
const swept = (games, counter, block) => ({
  game: "lanes",
  agents: pair,
  games,
  sweep: { "agents.changed.weights.counter": counter, ...(block && { "agents.changed.weights.block": block }) },
});
const range = (column, limits, rest) => ({
  type: "range",
  agent: "changed",
  opponent: "greedy",
  column,
  ...limits,
  ...rest,
});
const level = (name, mistakeRate) => [`Computergegner ${name} (Frühjahrsfassung)`, { type: "documented", mistakeRate }];
const UNITS = ["Wasserelementar", "Feuerelementar", "Feuerdrache", "Übergroßer Steinwächter"];

export const CONFIGS = {
  "c.json": {
    game: "lanes",
    games: 60,
    rules: { units: { [SCRIPT]: { hp: 4, attack: 2 }, "</script>": { hp: 5, attack: 1.5 } } },
    agents: { [SCRIPT]: { type: "documented" }, [END]: { type: "greedy" } },
    gate: {
      maxGames: 200,
      checks: [
        { type: "sprt", agent: SCRIPT, opponent: END },
        { type: "range", agent: END, opponent: END, column: "score", min: 0.1 },
      ],
    },
    tune: {
      parameters: {
        [`agents.${SCRIPT}.retreatChance`]: { min: 0.001, max: 1, log: true },
        [`agents.${SCRIPT}.skipBadSteps`]: [true, false],
      },
      agent: SCRIPT,
      against: [END],
      budget: 1000,
    },
  },
  "mill.json": {
    game: "mill",
    games: 4,
    agents: { a: { type: "greedy" }, b: { type: "random" } },
    sweep: { "rules.stones": [4, 5] },
  },
  "race.json": {
    game: plugin("race.ts"),
    games: 4,
    agents: { a: { type: "random" } },
    sweep: { "rules.goal": [9, 12], randomOpening: [0, 1] },
  },

  "one-axis.json": swept(200, [1, 2, 3, 4, 6]),
  "two-axes.json": swept(40, [1, 2, 3], [1, 2, 3]),
  "fine.json": swept(40, { from: 0, to: 4, step: 0.1 }, [1, 2]),
  "names.json": {
    name: "Kräftevergleich der Schwierigkeitsstufen für die Frühjahrsveröffentlichung",
    game: "lanes",
    games: 40,
    rules: { units: Object.fromEntries(UNITS.map((name, i) => [name, { hp: 4 + i, attack: 2 }])) },
    agents: Object.fromEntries([
      level("leicht", 1),
      level("mittel", 0.1),
      level("schwer", 0),
      ["Gieriger Übungsgegner", pair.greedy],
    ]),
  },
  "gate.json": {
    game: "lanes",
    agents: pair,
    rules: { units: { a: { hp: 4, attack: 2 }, b: { hp: 4, attack: 2 }, peasant: { hp: 1, attack: 0.1 } } },
    gate: {
      maxGames: 6000,
      checks: [
        ...Array.from({ length: 27 }, (_, i) => range("score", { min: (i + 1) / 1000 })),
        range("margin_mean", { min: 30 }, { name: "Beats greedy on points" }),
        range("score", { min: 0.9 }),
        { type: "balance", agent: "greedy" },
      ],
    },
  },
};
