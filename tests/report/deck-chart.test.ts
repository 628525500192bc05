import { expect, test } from "vitest";
import { intervalCells } from "../../src/contract/table.js";
import { markup } from "../../src/report/html.js";
import { deckChart } from "../../src/report/sections/worth.js";
import { byMargin, fromScore } from "../../src/runner/tally/measure.js";

// With this spread, a point of score is a quarter of a chip.
const measure = byMargin("chips", 25 / Math.sqrt(2 * Math.PI));
const worth = { value: 0.24, low: 0.22, high: 0.26 };
const row = {
  variant: "default",
  unit: "Dragon",
  strength: null,
  verdict: "strong",
  sure: "yes",
  ...intervalCells("worth", worth),
  ...intervalCells("worth_margin", fromScore(worth, measure)),
};

test.each([
  ["worths", /<b>6\.00?<\/b> \(5\.50? to 6\.50?\)/],
  ["limits", /fair between [-−]2\.50 and \+2\.50 chips a game/],
  ["axis", /lead, in chips a game, that it adds/],
])("by the margin, the chart of worths has its %s in the game's points", (_, words) => {
  expect(markup`${deckChart([row], [-0.2, -0.1, 0.1, 0.2], measure)}`.text).toMatch(words);
});
