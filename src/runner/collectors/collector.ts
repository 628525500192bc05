import type { State } from "../../contract/state.js";
import type { Observer } from "../../match/game-run.js";
import type { Seating } from "../../match/seating.js";
import type { Scorecard } from "../tally/scorecard.js";
import type { Tally } from "../tally/tally.js";

/** What is kept of a batch: bytes to append to the run's files, by name, and parts of its tally. */
export interface Collected {
  readonly files?: Readonly<Record<string, Uint8Array>>;
  readonly tally?: Partial<Tally>;
}

/** Keeps one kind of thing from the games of one batch. It is shown them in order, whole pairs only. */
export interface Collector extends Observer {
  /** With one seat, the agent and then the opponent each begin a game, and both have one `end`. */
  begin?(state: State, seating: Seating): void;
  /** A card lasts until its pair is over. */
  end?(card: Scorecard): void;
  endPair?(first: Scorecard, second: Scorecard): void;
  finish(): Collected;
}
