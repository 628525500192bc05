// The public API. Whatever is exported here has to keep working in every later release.
export { z } from "zod";
export { type Agent, type AgentContext, type AgentType, defineAgent } from "./core/agent.js";
export { InputError, RunError } from "./core/errors.js";
export { defineGame, type Game, type SearchHints } from "./core/game.js";
export type { Rng } from "./core/rng.js";
export type { Move, Outcome, Seat, State, Weights } from "./core/state.js";
export type {
  LanesMoveDetails,
  LanesRules,
  LanesTrial,
  LanesUnit,
  LanesView,
  MillMoveDetails,
  MillRules,
  MillView,
} from "./games/registry.js";
export type { CheckResult } from "./studies/gate/verdicts.js";
export { balance, gate, run, tune } from "./studies/library.js";
export type {
  BalanceResult,
  ConfigSource,
  GateResult,
  RunResult,
  StudyOptions,
  TuneResult,
} from "./studies/library.js";
export type { Progress } from "./studies/session.js";
