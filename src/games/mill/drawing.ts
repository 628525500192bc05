import type { Drawing } from "../../contract/drawing.js";
import { after } from "../../contract/state.js";
import { LINES, POINT_NAMES } from "./board.js";
import { namesOf } from "./notation.js";
import type { MillView } from "./view.js";

const PICTURE = `7  a7----------d7----------g7
   |           |           |
6  |   b6------d6------f6  |
   |   |       |       |   |
5  |   |   c5--d5--e5  |   |
   |   |   |       |   |   |
4  a4--b4--c4      e4--f4--g4
   |   |   |       |   |   |
3  |   |   c3--d3--e3  |   |
   |   |       |       |   |
2  |   b2------d2------f2  |
   |           |           |
1  a1----------d1----------g1
   a   b   c   d   e   f   g`;

export function drawAsText(state: MillView): string {
  const first = state.stones(0);
  const second = state.stones(1);
  const board = PICTURE.replace(/([a-g]\d)(?=(-?))/g, (_, point: string, line: string) => {
    return (first.includes(point) ? "X" : second.includes(point) ? "O" : ".") + (line || " ");
  });
  return `In hand: seat 1 (X) ${state.inHand(0)}, seat 2 (O) ${state.inHand(1)}\n${board.replace(/ +$/gm, "")}`;
}

const placeOf = (name: string): number[] => [1.2 + "abcdefg".indexOf(name[0]), 7.6 - Number(name[1])];

export const drawing: Drawing<MillView> = {
  layout: () => ({
    width: 7.9,
    height: 7.8,
    lines: LINES.map((line) => namesOf(line).sort()).map(([first, , last]) => [...placeOf(first), ...placeOf(last)]),
    labels: [..."abcdefg"].flatMap((file, i) => [
      { x: 1.2 + i, y: 7.45, text: file },
      { x: 0.3, y: 6.6 - i, text: String(i + 1) },
    ]),
    spots: POINT_NAMES.map((name) => [...placeOf(name), 0.1]),
    kinds: [],
  }),
  scene: (state) => ({
    caption: `In hand: ${state.inHand(0)} and ${state.inHand(1)}.`,
    pieces: ([0, 1] as const).flatMap((seat) => state.stones(seat).map((name) => [POINT_NAMES.indexOf(name), seat])),
    signs: [],
  }),
  place(before, move: number) {
    const { from, to } = before.describeMove(move);
    const [first, second] = [from, to].flatMap((name) => (name ? POINT_NAMES.indexOf(name) : []));
    return second === undefined ? { to: first } : { from: first, to: second };
  },
  tell(before, move: number) {
    const { kind, from = "", to = "" } = before.describeMove(move);
    const spot = (name: string): number => POINT_NAMES.indexOf(name);
    if (kind === "remove") return { words: `takes the stone on ${from}`, taken: spot(from) };
    const mills = after(before, move).mills(before.toMove);
    const closed = mills.filter((mill) => mill.includes(to));
    const words =
      kind === "place" ? `places a stone on ${to}` : `${kind === "fly" ? "flies" : "slides"} from ${from} to ${to}`;
    return {
      words: words + ["", ", and closes a mill", ", and closes two mills"][closed.length],
      from: kind === "place" ? undefined : spot(from),
      lines: closed.map((mill) => mill.toSorted().map(spot)),
    };
  },
};
