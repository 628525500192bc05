import { type Agent, defineAgent } from "../core/agent.js";
import { randomMove } from "../core/state.js";

const agent: Agent = { choose: randomMove };

export const random = defineAgent({
  description: "Plays any legal move, each as likely as the next.",
  direct: true,
  create: () => agent,
});
