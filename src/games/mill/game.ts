import { defineGame } from "../../contract/game.js";
import { drawing } from "./drawing.js";
import { MILL_WEIGHTS } from "./evaluation.js";
import { splitMoves } from "./notation.js";
import { reviewRules, rulesSchema } from "./rules.js";
import { searchHints } from "./search.js";
import { MillState } from "./state.js";

export const mill = defineGame({
  name: "mill",
  description: "Nine Men's Morris.",
  rules: rulesSchema,
  review: reviewRules,
  metrics: ["mills", "removals", "stones_left"],
  points: "stones_left",
  start: (rules) => new MillState(rules),
  features: () => ["flying"],
  weights: MILL_WEIGHTS,
  search: searchHints,
  splitMoves,
  drawing,
  shortcuts: { trusted: true, alwaysHasChoices: true },
});
