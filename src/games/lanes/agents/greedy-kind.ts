import { z } from "zod";
import type { AgentKind } from "../../../match/agent-kind.js";
import { compile } from "../rules/compiled.js";
import type { LanesRules } from "../rules/schema.js";
import type { LanesState } from "../state.js";
import { Greedy, GREEDY_PRIORITIES } from "./greedy.js";
import { withNoise } from "./noise.js";
import { noiseSchema, prioritiesSchema } from "./options.js";
import type { Priorities } from "./value.js";

export const greedy: AgentKind<{ weights: Priorities; noise?: number }, LanesState, LanesRules> = {
  description: "Takes whatever looks best for the next battle, one move at a time.",
  options: z.strictObject({ weights: prioritiesSchema(GREEDY_PRIORITIES), noise: noiseSchema }),
  direct: true,
  create: ({ weights, noise }, { rules, explain }) =>
    withNoise(new Greedy(compile(rules), weights, explain), noise, explain),
};
