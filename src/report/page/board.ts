import type { Layout, Scene, MoveCaption } from "../../contract/drawing.js";
import { element, note, shape } from "./elements.js";
import { coloursOf, symbolsOf } from "./kinds.js";

type Pointers = Pick<MoveCaption, "from" | "taken" | "lines">;

function pointersOn({ spots }: Layout, { from, taken, lines = [] }: Pointers): SVGElement[] {
  const shapes = lines.map((line) =>
    shape("polyline", { points: line.map((spot) => spots[spot].slice(0, 2)).join(" "), class: "closed" }),
  );
  if (from !== undefined)
    shapes.push(shape("circle", { cx: spots[from][0], cy: spots[from][1], r: 0.33, class: "left" }));
  if (taken !== undefined)
    shapes.push(
      shape("path", { d: `M${spots[taken].slice(0, 2).join()}m-.25,-.25l.5,.5m0,-.5l-.5,.5`, class: "taken" }),
    );
  return shapes;
}

/** The fresh pieces get a ring. */
export function drawBoard(
  layout: Layout,
  scene: Scene,
  fresh: Scene["pieces"] = [],
  pointers: Pointers = {},
): HTMLElement {
  const { width, height, lines, labels, spots, kinds } = layout;
  const symbols = symbolsOf(kinds);
  const colours = coloursOf(kinds);
  const pieces = scene.pieces.flatMap((piece) => {
    const [spot, seat, kind] = piece;
    const [cx, cy] = spots[spot];
    const look: Record<string, string> =
      kind === undefined ? { class: `piece seat-${seat}` } : { class: "piece", fill: colours[kind] };
    const initial = kind === undefined ? `initial seat-${seat}` : "initial";
    return [
      ...(fresh.includes(piece) ? [shape("circle", { cx, cy, r: 0.46, class: "fresh" })] : []),
      shape("circle", { cx, cy, r: 0.36, ...look }, shape("title", {}, kinds[kind] ?? `seat ${seat + 1}`)),
      shape("text", { x: cx, y: cy, dy: "0.35em", class: initial }, symbols[kind] ?? String(seat + 1)),
    ];
  });
  const size = { viewBox: `0 0 ${width} ${height}`, style: `max-width: ${52 * width}px` };
  const board = shape(
    "svg",
    { ...size, role: "img", "aria-label": scene.caption, class: "board" },
    ...lines.map(([x1, y1, x2, y2]) => shape("line", { x1, y1, x2, y2 })),
    ...spots.map(([cx, cy, r]) => shape("circle", { cx, cy, r, class: "spot" })),
    ...labels.map(({ x, y, text }) => shape("text", { x, y, dy: "0.35em" }, text)),
    ...scene.signs.map(({ x, y, text }) => shape("text", { x, y, dy: "0.3em", class: "sign" }, text)),
    ...pointersOn(layout, pointers),
    ...pieces,
  );
  const legend = kinds.map((name, i) =>
    element("span", { class: "kind" }, element("i", { style: `background: ${colours[i]}` }, symbols[i]), name),
  );
  return element("div", {}, board, note(...legend), note(scene.caption));
}
