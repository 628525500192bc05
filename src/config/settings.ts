import type { AgentSpec } from "../core/agent.js";
import type { JsonObject } from "../core/json.js";
import { commonAgentSchema } from "./schema.js";

/** The part of a config that variants, sweeps and tuning may change, with every default filled in. */
export interface Settings {
  readonly rules: JsonObject;
  readonly agents: Readonly<Record<string, AgentSpec>>;
  readonly randomOpening: number;
}

export const SETTINGS_KEYS: readonly string[] = ["rules", "agents", "randomOpening"];

export const COMMON_KEYS = Object.keys(commonAgentSchema.shape);

/** An agent's own options, without those that all agents share. */
export function optionsOf(agent: Readonly<JsonObject>): JsonObject {
  return Object.fromEntries(Object.entries(agent).filter(([key]) => !COMMON_KEYS.includes(key)));
}
