import type { Agent } from "../contract/agent.js";
import { randomMove } from "../contract/state.js";
import type { AgentKind } from "../match/agent-kind.js";

const agent: Agent = { choose: randomMove };

export const random: AgentKind = {
  description: "Plays any legal move, each as likely as the next.",
  direct: true,
  create: () => agent,
};
