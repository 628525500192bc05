import { defineGame } from "../../core/game.js";
import { documented } from "./agents/documented.js";
import { exploiter } from "./agents/exploiter.js";
import { greedy } from "./agents/greedy.js";
import { blueprint } from "./blueprint.js";
import { boardOf } from "./board.js";
import { designClaims } from "./claims.js";
import { diagram } from "./drawing.js";
import { duels } from "./duels.js";
import { allFeatures } from "./features.js";
import { positions } from "./positions.js";
import { LANES_WEIGHTS } from "./readout.js";
import { rulesSchema } from "./rules.js";
import { searchHints } from "./search.js";
import { LanesState } from "./state.js";
import { bookkeeping } from "./tables.js";
import { unitSheet } from "./unit-sheet.js";

export const lanes = defineGame({
  name: "lanes",
  description: "A duel of elemental units in three lanes.",
  rules: rulesSchema,
  metrics: ["points", "breakthroughs", "bonus_points"],
  points: "points",
  start: (rules) => new LanesState(boardOf(rules)),
  features: allFeatures,
  weights: LANES_WEIGHTS,
  hidesInformation: (rules) => rules.turnOrder === "simultaneous",
  search: searchHints,
  agents: { documented, greedy, exploiter },
  bookkeeping,
  sheets: { units: unitSheet },
  duels,
  designClaims,
  positions,
  blueprint,
  diagram,
});
