import { z } from "zod";
import { unreadable } from "../../../agents/script.js";
import type { AgentKind } from "../../../match/agent-kind.js";
import { newGame } from "../new-game.js";
import { compile } from "../rules/compiled.js";
import type { LanesRules } from "../rules/schema.js";
import type { LanesState } from "../state.js";
import type { Judgement } from "./appraiser.js";
import { Documented } from "./documented-ai.js";
import { exploiter } from "./exploiter.js";
import { Greedy, GREEDY_PRIORITIES } from "./greedy.js";
import { documentedOptions, type DocumentedOptions, noiseSchema, prioritiesSchema } from "./options.js";
import { situations } from "./procedures.js";

const documented: AgentKind<DocumentedOptions, LanesState, LanesRules> = {
  description: "The AI of the design: a scripted opening, then procedures picked by a dispatch table.",
  options: documentedOptions,
  direct: true,
  create: (options, context) => new Documented(options, context),
  review({ dispatch, opening }, rules) {
    const possible = situations(rules.lanes).map((counts) => counts.join("-"));
    const message = `this never comes up on ${rules.lanes} lanes`;
    const idle = Object.keys(dispatch)
      .filter((key) => !possible.includes(key))
      .map((key) => ({ path: ["dispatch", key], message, warning: true }));
    return [...idle, ...(typeof opening === "string" ? [] : unreadable("opening", opening, newGame(rules)))];
  },
};

const greedy: AgentKind<Judgement, LanesState, LanesRules> = {
  description: "Takes whatever looks best for the next battle, one move at a time.",
  options: z.strictObject({ weights: prioritiesSchema(GREEDY_PRIORITIES), noise: noiseSchema }),
  direct: true,
  create: (options, { rules, explain }) => new Greedy(compile(rules), options, explain),
};

/** The agents that play only Lanes. Its `greedy` replaces the general one. */
export const lanesAgents: Readonly<Record<string, AgentKind>> = { documented, greedy, exploiter };
