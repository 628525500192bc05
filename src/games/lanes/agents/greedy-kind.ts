import { z } from "zod";
import type { AgentKind } from "../../../match/agent-kind.js";
import { compile } from "../rules/compiled.js";
import type { LanesRules } from "../rules/schema.js";
import type { LanesState } from "../state.js";
import type { Judgement } from "./appraiser.js";
import { Greedy, GREEDY_PRIORITIES } from "./greedy.js";
import { noiseSchema, prioritiesSchema } from "./options.js";

export const greedy: AgentKind<Judgement, LanesState, LanesRules> = {
  description: "Takes whatever looks best for the next battle, one move at a time.",
  options: z.strictObject({ weights: prioritiesSchema(GREEDY_PRIORITIES), noise: noiseSchema }),
  direct: true,
  create: (options, { rules, explain }) => new Greedy(compile(rules), options, explain),
};
