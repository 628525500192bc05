import { defineGame } from "../../contract/game.js";
import type { GameTools } from "../tools/tools.js";
import { documented } from "./agents/documented.js";
import { exploiter } from "./agents/exploiter.js";
import { greedy } from "./agents/greedy-kind.js";
import { dispatched } from "./agents/procedures.js";
import { restrain } from "./agents/restrain.js";
import { searchHints } from "./agents/search.js";
import { newGame } from "./new-game.js";
import { LANES_WEIGHTS } from "./readout.js";
import { allFeatures, featuresLacking } from "./rules/features.js";
import { loadoutSchema, reviewLoadout } from "./rules/loadout.js";
import { type LanesRules, rulesSchema } from "./rules/schema.js";
import { elementSheet, unitSheet } from "./sheet/unit-sheet.js";
import type { LanesState } from "./state.js";
import { positions } from "./text/positions.js";
import { battleModule } from "./tools/battle-module.js";
import { designClaims } from "./tools/claims.js";
import { diagram } from "./tools/diagram.js";
import { duels } from "./tools/duels.js";
import { editor } from "./tools/editor.js";
import { blueprint } from "./tools/export.js";
import { levelling } from "./tools/levelling.js";
import { essence, inequality, remarks, reviewDamage } from "./tools/table-remarks.js";
import { bookkeeping, leaks } from "./tools/tables.js";
import { timeline } from "./tools/timeline.js";
import { tricks } from "./tools/tricks.js";

export const lanes = defineGame({
  name: "lanes",
  description: "A duel of elemental units in three lanes.",
  rules: rulesSchema,
  metrics: ["points", "breakthroughs", "bonus_points"],
  points: "points",
  loadout: loadoutSchema,
  start: newGame,
  features: allFeatures,
  weights: LANES_WEIGHTS,
  hidesInformation: (rules) => rules.turnOrder === "simultaneous",
  search: searchHints,
  hasIsLegal: true,
  review: reviewDamage,
});

export const lanesTools: GameTools<LanesRules, LanesState> = {
  agents: { documented, greedy, exploiter },
  usualAgent: "documented",
  restrain,
  bookkeeping,
  sheets: { units: unitSheet, elements: elementSheet },
  ruleModule: battleModule,
  loadouts: { review: reviewLoadout, lacks: featuresLacking },
  timeline,
  usesStat: ({ battle }, stat) => stat !== "tier" && (battle !== "counter" || stat === "against" || stat === "cost"),
  duels,
  inequality,
  remarks,
  essence,
  assumptions: [
    {
      rule: "turnOrder",
      headline: "We assumed that neither side sees the other's turn until the battle.",
      advice:
        'If one does in your game, set "turnOrder" in the rules to "alternating" or "fixed". If not, set it to "simultaneous", and this note goes.',
      evidence: "Much can depend on it, since a side that sees a turn can answer it.",
    },
  ],
  questions: [
    {
      rule: "turnOrder",
      question: "Who sees whose turn?",
      answers: {
        simultaneous: "neither side, until the battle",
        alternating: "they take turns to move first, and the second sees the first",
        fixed: "the same side always moves first, and the other sees it",
      },
    },
    {
      rule: "casualties",
      question: "Do fallen units come back after a battle?",
      answers: { revive: "yes", removed: "no, they are gone" },
    },
    {
      rule: "bonusPer",
      question: "Who collects the bonus for winning a lane again?",
      answers: { unit: "every unit that fought there", survivor: "only the survivors", lane: "the lane, once" },
    },
    { rule: "rounds", question: "How many rounds has a game?" },
    { rule: "actionPoints", question: "How many jumps or conversions may a side make in a turn?" },
  ],
  givenRules: ["lanes", "rounds"],
  impliedOption(agent, [option, row = ""]) {
    if (option === "noise") return 0;
    const [held, threatened] = row.split("-").map(Number);
    return agent.type === "documented" && option === "dispatch" && threatened >= 0
      ? dispatched({}, held, threatened)
      : undefined;
  },
  tricks,
  leaks,
  editor,
  levelling,
  claims: designClaims,
  positions,
  blueprint,
  diagram,
};
