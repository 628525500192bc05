import type { State } from "../../contract/state.js";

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
}

/** A position on that board. */
export interface Scene {
  readonly caption: string;
  /** Each is spot, seat, kind. */
  readonly pieces: readonly (readonly number[])[];
  /** Signs on the board: x, y, and the text. */
  readonly signs: Layout["labels"];
}

/** How the report's viewer draws a game. It is plain data, so the viewer knows no game. */
export interface Diagram<Rules = unknown, S extends State = State> {
  layout(rules: Rules): Layout;
  scene(state: S): Scene;
}
