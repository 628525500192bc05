import { z } from "zod";
import { isObject, type JsonObject } from "../util/json.js";
import { commandKey, commandSchema, type CommandSpec } from "./outside.js";
import { type Start, startSchema } from "./start.js";

/** An agent as a config writes it: its type, the handicaps that every agent takes, and its own options. */
export interface AgentSpec {
  readonly type: string;
  readonly mistakeRate?: number;
  readonly without?: readonly string[];
  readonly [option: string]: unknown;
}

/** What every agent takes, beside the options of its type. */
export const commonAgentSchema = z.looseObject({
  type: z.string().describe("A built-in type, or the path of a module."),
  mistakeRate: z.number().min(0).max(1).default(0).describe("The chance that a move is random."),
  without: z.array(z.string()).default([]).describe("Features that it may not use while it has another move."),
});

export const COMMON_KEYS = Object.keys(commonAgentSchema.shape);

/** Keys that any agent may have, and so no type's options. */
export const RESERVED_KEYS = ["loadout", "files", "ref", "like", "$folder"];

export const buildSchema = commandSchema.shape.command;

/** Elsewhere `build` may be an option, such as an order in which to build. */
export const isReserved = (agent: Readonly<JsonObject>, key: string): boolean =>
  RESERVED_KEYS.includes(key) || (key === "build" && (agent.type === "process" || agent.ref !== undefined));

/** An agent's own options, without the keys that all agents share. */
export function optionsOf(agent: Readonly<JsonObject>): JsonObject {
  return Object.fromEntries(
    Object.entries(agent).filter(([key]) => !COMMON_KEYS.includes(key) && !isReserved(agent, key)),
  );
}

/** An agent's type, and those of any agents among its options. That of a process is its `commandKey`. */
export function typesIn(value: unknown): string[] {
  if (!isObject(value) || value.type === OUTSIDER) return [];
  if (value.type === "process" && Array.isArray(value.command)) return [commandKey(value as CommandSpec)];
  return [
    ...(typeof value.type === "string" ? [value.type] : []),
    ...Object.entries(value).flatMap(([key, part]) => (key === "loadout" ? [] : typesIn(part))),
  ];
}

/** In a match, the type of an agent that a game which plays itself is given. Its `options` are what the config wrote. */
export const OUTSIDER = "played by the game";

/** The names of an agent and of its opponent. */
export type Matchup = readonly [string, string];

/** A match as plain data, fit to send to a thread or a machine. */
export interface MatchSpec {
  readonly game: string;
  readonly rules: unknown;
  readonly names: Matchup;
  readonly agents: readonly [AgentSpec, AgentSpec];
  /** Who has the seats that the two contestants leave, if not they themselves. */
  readonly others?: { readonly name: string; readonly agent: AgentSpec };
  readonly seed: number;
  readonly swapSeats: boolean;
  readonly randomOpening: number;
  readonly maxMoves: number;
  readonly drawAfterMoves?: number;
  readonly moveTimeout: number;
  readonly starts?: readonly Start[];
  /**
   * Where a game's own units are dealt to measure them: which of the seed's deals each seat gets. Alone, the opponent
   * then has a deck and luck of its own, as it would in another seat.
   */
  readonly deals?: readonly number[];
  /** The hash of each module that `game` or `agents` may name. Whoever plays finds its own copy by that. */
  readonly plugins: Readonly<Record<string, string>>;
}

/** Whether its game plays itself. */
export const isWholeMatch = ({ agents }: Pick<MatchSpec, "agents">): boolean => agents[0].type === OUTSIDER;

/** All that play in a match: the agent, the opponent, and any that has the other seats. */
export function playersOf({ names, agents, others }: Pick<MatchSpec, "names" | "agents" | "others">): {
  names: readonly string[];
  agents: readonly AgentSpec[];
} {
  return others ? { names: [...names, others.name], agents: [...agents, others.agent] } : { names, agents };
}

const count = z.number().int().min(0);

/** For one that comes from a file or from another machine. Rules and options are checked when they are played. */
export const matchSpecSchema = z.strictObject({
  game: z.string(),
  rules: z.unknown(),
  names: z.tuple([z.string(), z.string()]),
  agents: z.tuple([commonAgentSchema, commonAgentSchema]),
  others: z.strictObject({ name: z.string(), agent: commonAgentSchema }).optional(),
  seed: z.number().int(),
  swapSeats: z.boolean(),
  randomOpening: count,
  maxMoves: count,
  drawAfterMoves: count.optional(),
  moveTimeout: z.number().positive(),
  starts: z.array(startSchema).min(1).optional(),
  deals: z.array(count).optional(),
  plugins: z.record(z.string(), z.string()),
});
