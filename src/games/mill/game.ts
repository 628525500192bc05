import { defineGame } from "../../contract/game.js";
import type { GameTools } from "../tools/tools.js";
import { diagram } from "./drawing.js";
import { MILL_WEIGHTS } from "./evaluation.js";
import { splitMoves } from "./notation.js";
import { type MillRules, reviewRules, rulesSchema } from "./rules.js";
import { searchHints } from "./search.js";
import { MillState } from "./state.js";
import type { MillView } from "./view.js";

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
});

export const millTools: GameTools<MillRules, MillView> = { diagram, splitMoves };
