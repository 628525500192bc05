import { unreadable } from "../../../agents/script.js";
import type { AgentKind } from "../../../match/agent-kind.js";
import { newGame } from "../new-game.js";
import type { LanesRules } from "../rules/schema.js";
import type { LanesState } from "../state.js";
import { Documented } from "./documented-ai.js";
import { documentedOptions, type DocumentedOptions } from "./options.js";
import { situations } from "./procedures.js";

export const documented: AgentKind<DocumentedOptions, LanesState, LanesRules> = {
  description: "The AI of the design: a scripted opening, then procedures picked by a dispatch table.",
  options: documentedOptions,
  direct: true,
  create: (options, context) => new Documented(options, context),
  review({ dispatch, opening }, rules) {
    const possible = situations(rules.lanes).map((counts) => counts.join("-"));
    const idle = Object.keys(dispatch)
      .filter((key) => !possible.includes(key))
      .map((key) => ({
        path: ["dispatch", key],
        message: `this never comes up on ${rules.lanes} lanes`,
        warning: true,
      }));
    return [...idle, ...(typeof opening === "string" ? [] : unreadable("opening", opening, newGame(rules)))];
  },
};
