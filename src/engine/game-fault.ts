import { RunError } from "../contract/errors.js";
import type { Fault, Job } from "../runner/job.js";
import { gameNumber } from "../runner/pairs.js";

/** An agent or a game misbehaved. */
export class GameFault extends RunError {
  readonly game: number;

  constructor(
    readonly job: Job,
    readonly fault: Fault,
  ) {
    const game = gameNumber(job, fault.index);
    const variant = job.variant === "default" ? "" : `, ${job.variant}`;
    super(`in game ${game} (${job.spec.names.join(" – ")}${variant}), at move ${fault.moves + 1}, ${fault.message}`);
    this.game = game;
  }
}
