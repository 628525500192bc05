import { z } from "zod";
import { MAX_SEATS } from "../contract/seats.js";
import { programOf } from "./arguments.js";

// Agents and games in other processes, as far as playing needs to know them.

/** A running program that reads and writes one JSON value a line. It is ours alone until it is released. */
export interface Channel {
  tell(message: object): void;
  /** Rejects with a `ProcessFault`. */
  ask(message: object): Promise<unknown>;
  /** Stops it for an answer that makes no sense, and rejects. */
  reject(fault: string): Promise<never>;
  release(): void;
}

/** What a process did wrong, as the rest of a sentence about it. */
export class ProcessFault extends Error {}

/** A process that never ran has lost no game: the config is at fault. */
export class NotStarted extends ProcessFault {}

/** The same as a `ProcessFault`, of a module that plays whole games. */
export class WrongResult extends Error {}

/** Thrown by an agent that loses the game by its fault. */
export class Forfeit extends Error {}

export { FORFEIT } from "../contract/state.js";

/** What an agent and a game in a process have in common. */
export const commandSchema = z.strictObject({
  command: z
    .array(z.string().regex(/^[^\0]*$/))
    .min(1)
    .refine(([program]) => program !== "", "the program has no name")
    .describe("The program and its arguments. It runs without a shell, in the config's folder."),
  files: z.array(z.string()).optional().describe("What it is made of: a change in one of these makes it another."),
  $folder: z.string().optional().describe("Where it runs, if the config was written for another folder."),
});

export type CommandSpec = z.output<typeof commandSchema> & {
  readonly ref?: string;
  readonly build?: readonly string[];
};

const statKindSchema = z.union([
  z.enum(["number", "text", "boolean", "number?", "text?", "boolean?"]),
  z.array(z.string()).min(1),
]);

export type StatKind = z.output<typeof statKindSchema>;

export const outsideGameSchema = commandSchema.extend({
  metrics: z.array(z.string()).optional(),
  points: z.string().optional().describe("The metric whose difference is the margin."),
  seats: z.number().int().min(1).max(MAX_SEATS).optional().describe("How many it has; 2 by default."),
  units: z
    .record(z.string(), statKindSchema)
    .optional()
    .describe('The stats of a unit, each with its kind or its choices. One that ends in "?" may be missing.'),
});

export type OutsideGame = z.output<typeof outsideGameSchema>;

const COMMAND = "the command ";

/** Names a process among a run's plug-ins, as its path does a module. */
export function commandKey(spec: CommandSpec & Partial<OutsideGame>): string {
  const { command, files, $folder, ref, metrics, points, seats, units } = spec;
  const build = ref && spec.build && programOf(spec.build);
  const more = JSON.stringify({ files, $folder, ref, build, metrics, points, seats, units });
  return `${COMMAND}${JSON.stringify(programOf(command))}${more === "{}" ? "" : ` with ${more}`}`;
}

export const isCommandKey = (name: string): boolean => name.startsWith(COMMAND);

/** A config's `game` as a match names it. */
export const gameKey = (game: string | OutsideGame): string => (typeof game === "string" ? game : commandKey(game));

export const outsideName = ([program]: readonly string[]): string => `${program} (a process)`;
