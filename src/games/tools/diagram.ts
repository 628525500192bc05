import type { Move, State } from "../../contract/state.js";

/** What never changes of a drawn board, in units of about one cell. */
export interface Layout {
  readonly width: number;
  readonly height: number;
  /** Each is x1, y1, x2, y2. */
  readonly lines: readonly (readonly number[])[];
  readonly labels: readonly { readonly x: number; readonly y: number; readonly text: string }[];
  /** Where a piece can stand: x, y, and the size of the mark that shows the place when it is empty. */
  readonly spots: readonly (readonly number[])[];
  /** Pieces are coloured by their kind, or where there are no kinds, by their seat. */
  readonly kinds: readonly string[];
  /** Whether a turn stays hidden from the other seat until the round is over. */
  readonly hidesTurns?: boolean;
  /** What helps to read an agent's reasoning, where that has the word `when`. */
  readonly key?: { readonly when: string; readonly text: string };
}

/** A position on that board. */
export interface Scene {
  readonly caption: string;
  /** Each is spot, seat, kind. */
  readonly pieces: readonly (readonly number[])[];
  /** Signs on the board: x, y, and the text. */
  readonly signs: Layout["labels"];
}

/** A move for somebody who doesn't know the notation. */
export interface Telling {
  readonly words: string;
  /** Spots to point out: where a piece came from, where one was taken, and a line that was closed. */
  readonly from?: number;
  readonly taken?: number;
  readonly lines?: readonly (readonly number[])[];
  /** The board after it as its mover saw it, where that isn't the real one. */
  readonly seen?: Scene;
  /** What came of the round that it ended. A line with a seat goes on from that seat's name. */
  readonly sequel?: readonly { readonly seat?: number; readonly text: string }[];
}

/** How the report's viewer draws a game. It is plain data, so the viewer knows no game. */
export interface Diagram<S extends State = State> {
  /** The same for every position of one game. */
  layout(state: S): Layout;
  scene(state: S): Scene;
  /** The spots that a person points at to make a move, and the kind of piece that it brings. */
  place(before: S, move: Move): { readonly from?: number; readonly to?: number; readonly kind?: number };
  /** It leaves the state as it is. */
  tell(before: S, move: Move): Telling;
}
