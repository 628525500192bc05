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
  const [first, second] = [state.stones(0), state.stones(1)];
  const board = PICTURE.replace(/([a-g]\d)(?=(-?))/g, (_, point: string, line: string) => {
    return (first.includes(point) ? "X" : second.includes(point) ? "O" : ".") + (line || " ");
  });
  return `In hand: seat 1 (X) ${state.inHand(0)}, seat 2 (O) ${state.inHand(1)}\n${board.replace(/ +$/gm, "")}`;
}
