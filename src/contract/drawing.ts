import type { Move, State } from "./state.js";

/** The parts of a drawn board that never change. Lengths are in units of about one cell. */
export interface Layout {
  /** Of the whole picture. x runs to the right, and y down. */
  readonly width: number;
  /** Of the whole picture. */
  readonly height: number;
  /** Each is x1, y1, x2, y2. */
  readonly lines: readonly (readonly number[])[];
  /** Fixed texts, such as the names of the rows. */
  readonly labels: readonly { readonly x: number; readonly y: number; readonly text: string }[];
  /** Where a piece can stand: x, y, and the size of the mark that shows the place when it is empty. */
  readonly spots: readonly (readonly number[])[];
  /** Pieces are coloured by their kind, or where there are no kinds, by their seat. */
  readonly kinds: readonly string[];
  /** Whether a turn stays hidden from the other seat until the round is over. */
  readonly hidesTurns?: boolean;
  /** What helps to read an agent's reasoning. */
  readonly key?: { readonly text: string };
}

/** A position on that board. */
export interface Scene {
  /** One line beside the board. */
  readonly caption: string;
  /** Each is an index into `spots`, a seat, and where there are `kinds`, an index into those. */
  readonly pieces: readonly (readonly number[])[];
  /** Signs on the board: x, y, and the text. */
  readonly signs: Layout["labels"];
}

/** A move for somebody who doesn't know the notation. */
export interface MoveCaption {
  /** What follows the mover's name, such as "places a stone on d2". */
  readonly words: string;
  /** The spot that a piece came from. */
  readonly from?: number;
  /** The spot on which a piece was taken. */
  readonly taken?: number;
  /** Rows of spots to point out, such as a mill that was closed. */
  readonly lines?: readonly (readonly number[])[];
  /** The board after it as its mover saw it, where that isn't the real one. */
  readonly seen?: Scene;
  /** What came of the round that it ended. A line with a seat goes on from that seat's name. */
  readonly sequel?: readonly { readonly seat?: number; readonly text: string }[];
}

/** How the report's viewer and the studio draw a game. They get plain data, and know no game. */
export interface Drawing<S extends State = State> {
  /** The same for every position of one game. */
  layout(state: S): Layout;
  /** What stands on the board. */
  scene(state: S): Scene;
  /** The spots that a person points at to make a move, and the kind of piece that it brings. */
  place(before: S, move: Move): { readonly from?: number; readonly to?: number; readonly kind?: number };
  /** The move in words. It must leave the state as it is. */
  tell(before: S, move: Move): MoveCaption;
}
