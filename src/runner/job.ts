import type { Setup } from "../config/match.js";
import type { Cell } from "../core/table.js";
import type { Dialect } from "../output/csv.js";
import type { Tally } from "./tally.js";
import type { Transcript } from "./transcript.js";

/** Some pairs of one matchup, from `from` up to but not including `to`. What it gives depends on nothing else. */
export interface Job {
  readonly setup: Setup;
  readonly from: number;
  readonly to: number;
  readonly variant: string;
  /** The number of the matchup's first game within the run. Default: 1. */
  readonly firstGame?: number;
  /** Asks for the rows of games.csv. `swept` are the cells that follow `variant`. */
  readonly csv?: { readonly dialect: Dialect; readonly swept: readonly Cell[] };
  readonly records?: boolean;
  /** Asks for `Tally.examples`. */
  readonly examples?: boolean;
  /** Asks for `Tally.byPair`. */
  readonly byPair?: boolean;
  /** Asks for the series `early_…`: the lead after this many turns, or after half of each game's. */
  readonly early?: number | "half";
  /** Asks for one game of these pairs as a transcript, in place of a tally. */
  readonly trace?: { readonly index: number; readonly stopAfter?: number };
  /** Asks how the game, or the first agent, breaks its contract, in place of a tally. */
  readonly inspect?: "game" | "agent";
}

/** A game that could not be finished. It is never scored. */
export interface Fault {
  /** Within its matchup, from 0. */
  readonly index: number;
  readonly moves: number;
  readonly message: string;
}

export interface JobResult {
  readonly tally: Tally;
  readonly csv?: Uint8Array;
  readonly records?: Uint8Array;
  readonly transcript?: Transcript;
  readonly breaches?: readonly string[];
  /** With a fault, all else is incomplete. */
  readonly fault?: Fault;
  /** Spent on playing. Only the sizes of later batches depend on it. */
  readonly seconds: number;
}

/** What playing a job gives, before it is timed. */
export type Yield = Omit<JobResult, "seconds">;

/** Somewhere to play games: threads on this machine, or a queue of machines. */
export interface Executor {
  /** How many batches to keep under way, and how long each should take. */
  readonly window: number;
  readonly batchSeconds: number;
  /** A hint of how many games are still to come. */
  expect?(games: number): void;
  /** After `signal` aborts, nobody looks at the result. */
  play(batch: Job, signal: AbortSignal): Promise<JobResult>;
  close(): Promise<void>;
}

/** The job that plays one of its games again, with every step written down. */
export function tracing({ setup, variant, firstGame }: Job, index: number, stopAfter?: number): Job {
  const from = Math.floor(index / 2);
  return { setup, variant, firstGame, from, to: from + 1, trace: { index, stopAfter } };
}

/** A game's number within its run, as games.csv has it. */
export function gameNumber({ firstGame = 1 }: Pick<Job, "firstGame">, index: number): number {
  return firstGame + index;
}
