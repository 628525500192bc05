import { z } from "zod";
import { InputError } from "../contract/errors.js";
import type { Game } from "../contract/game.js";
import type { State, Outcome, Seat } from "../contract/state.js";
import { quoted } from "../util/text.js";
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

/** Thrown by an agent that loses the game by its fault. */
export class Forfeit extends Error {}

export const FORFEIT = "forfeit";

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

export const outsideGameSchema = commandSchema.extend({
  metrics: z.array(z.string()).optional(),
  points: z.string().optional().describe("The metric whose difference is the margin."),
});

export type OutsideGame = z.output<typeof outsideGameSchema>;

const COMMAND = "the command ";

/** Names a process among a run's plug-ins, as its path does a module. */
export function commandKey({ command, ref, ...rest }: CommandSpec & Partial<OutsideGame>): string {
  const { files, $folder, metrics, points } = rest;
  const more = JSON.stringify({
    files,
    $folder,
    ref,
    build: ref && rest.build && programOf(rest.build),
    metrics,
    points,
  });
  return `${COMMAND}${JSON.stringify(programOf(command))}${more === "{}" ? "" : ` with ${more}`}`;
}

export const isCommandKey = (name: string): boolean => name.startsWith(COMMAND);

/** A config's `game` as a match names it. */
export const gameKey = (game: string | OutsideGame): string => (typeof game === "string" ? game : commandKey(game));

export const outsideName = ([program]: readonly string[]): string => `${program} (a process)`;

/** A game whose process plays both sides, so that we never see a move. */
export interface Elsewhere extends Game {
  connect(seconds: number): Channel;
}

export const isOutside = (game: Game): game is Elsewhere => "connect" in game && game.start === noMoves;

export const NEEDS_MOVES =
  "this needs to see the moves, and a game in another process keeps them to itself; `run`, `gate`, `tune`, `compare` and `report` work with it, and all else needs the game as a module (docs/plugins.md)";

export function noMoves(): never {
  throw new InputError(NEEDS_MOVES);
}

const reportSchema = z.looseObject({
  winner: z.literal([1, 2, null]),
  metrics: z.array(z.record(z.string(), z.unknown())).length(2).nullish(),
  reason: z.string().nullish(),
  moves: z.number().int().min(0).nullish(),
  trace: z.string().nullish(),
});

/** One such game. It is played in a single step. */
export class OutsideState implements State {
  readonly toMove = 0;
  outcome: Outcome | undefined;
  private report: z.output<typeof reportSchema> | undefined;
  readonly legalMoves = noMoves;
  readonly play = noMoves;
  readonly clone = noMoves;

  constructor(
    private readonly game: Elsewhere,
    private readonly request: { readonly seed: number; readonly rules: unknown; readonly seats: readonly unknown[] },
    private readonly seconds: number,
  ) {}

  /** Returns how many moves it had, a text that tells it from other games, and the game's own part in that. */
  async playOut(): Promise<{ moves: number; trace: string; ownTrace: string }> {
    const channel = this.game.connect(this.seconds);
    const answer = await channel.ask({ type: "game", protocol: 1, ...this.request });
    const { data: report, error } = reportSchema.safeParse(answer);
    if (!report)
      return channel.reject(
        `answered ${quoted(answer)}, with no valid ${quoted(String(error.issues[0].path[0] ?? "winner"))}`,
      );
    const lacking = this.game.metrics.find(
      (name) => ![0, 1].every((seat) => typeof report.metrics?.[seat][name] === "number"),
    );
    if (lacking !== undefined)
      return channel.reject(
        `answered ${quoted(answer)}, without a number for each seat's ${quoted(lacking)} in "metrics"`,
      );
    channel.release();
    this.report = report;
    this.outcome = { winner: report.winner && ((report.winner - 1) as Seat), reason: report.reason ?? undefined };
    return {
      moves: report.moves ?? 0,
      trace: report.trace ?? JSON.stringify(this.request),
      ownTrace: report.trace ?? "",
    };
  }

  metrics(seat: Seat): Record<string, number> {
    return this.report?.metrics?.[seat] as Record<string, number>;
  }
}
