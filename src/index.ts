// The public API. Whatever is exported here has to keep working in every later release.
export { z } from "zod";
export {
  type Agent,
  type AgentContext,
  type AgentType,
  defineAgent,
  type SlowAgent,
  type SlowAgentType,
} from "./contract/agent.js";
export { InputError, RunError } from "./contract/errors.js";
export type { Drawing, Layout, MoveCaption, Scene } from "./contract/drawing.js";
export { defineGame } from "./contract/game.js";
export type { UnitRules } from "./contract/decks.js";
export type { GameResult, RulesWith, SelfPlayingGame, StartSetup, WholeSetup } from "./contract/game.js";
export type { Design, Problem, SearchHints, Shortcuts, SteppedGame as Game, UnitTypes } from "./contract/game.js";
export type { Positions, TypedPosition } from "./contract/positions.js";
export { type Battle, type BattleContext, defineBattle, type Fighter } from "./games/lanes/battle/contract.js";
export type { Rng } from "./contract/rng.js";
export type { Move, Outcome, Seat, State, Weights } from "./contract/state.js";
export type {
  LanesLoadout,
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
export { balance, check, claims, compare, exploit, gate, improve, levels, report, run, tune } from "./library.js";
export type { ConfigSource, StudyOptions } from "./library.js";
export type { StudyResult } from "./engine/study.js";
export type * from "./results/results.js";
export type { Answer } from "./output/answer.js";
export type { Progress } from "./engine/options.js";
