import type { AgentSpec } from "../match/spec.js";
import type { JsonObject } from "../util/json.js";

/** The part of a config that variants, sweeps and tuning may change, with every default filled in. */
export interface Settings {
  readonly rules: JsonObject;
  readonly agents: Readonly<Record<string, AgentSpec>>;
  readonly randomOpening: number;
}

export const SETTINGS_KEYS: readonly string[] = ["rules", "agents", "randomOpening"];
