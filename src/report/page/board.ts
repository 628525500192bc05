import type { Layout, Scene } from "../../games/tools/diagram.js";
import { COLOURS } from "./colours.js";
import { element, shape } from "./elements.js";

/** Warm first, then cold, then green: as it happens, fire, water and plant. */
const KIND_COLOURS = [5, 4, 2, 1, 3, 6, 7, 0].map((i) => COLOURS[i]);

/** The shortest beginnings that tell the names apart, up to three letters. */
function initialsOf(names: readonly string[]): string[] {
  const cut = (length: number): string[] => names.map((name) => [...name].slice(0, length).join(""));
  return [1, 2].map(cut).find((initials) => new Set(initials).size === names.length) ?? cut(3);
}

/** Pieces that weren't there in the scene before get a ring. */
export function drawBoard(
  { width, height, lines, labels, spots, kinds }: Layout,
  scene: Scene,
  before?: Scene,
): HTMLElement {
  const initials = initialsOf(kinds);
  const known = new Set((before ?? scene).pieces.map(String));
  const pieces = scene.pieces.flatMap((piece) => {
    const [spot, seat, kind] = piece;
    const [cx, cy] = spots[spot];
    const look: Record<string, string> =
      kind === undefined ? { class: `piece seat-${seat}` } : { class: "piece", fill: KIND_COLOURS[kind] };
    return [
      ...(known.has(String(piece)) ? [] : [shape("circle", { cx, cy, r: 0.46, class: "fresh" })]),
      shape("circle", { cx, cy, r: 0.36, ...look }, shape("title", {}, kinds[kind] ?? `seat ${seat + 1}`)),
      shape(
        "text",
        { x: cx, y: cy, dy: "0.35em", class: kind === undefined ? `initial seat-${seat}` : "initial" },
        initials[kind] ?? String(seat + 1),
      ),
    ];
  });
  const board = shape(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": scene.caption,
      class: "board",
      style: `max-width: ${52 * width}px`,
    },
    ...lines.map(([x1, y1, x2, y2]) => shape("line", { x1, y1, x2, y2 })),
    ...spots.map(([cx, cy, r]) => shape("circle", { cx, cy, r, class: "spot" })),
    ...labels.map(({ x, y, text }) => shape("text", { x, y, dy: "0.35em" }, text)),
    ...scene.signs.map(({ x, y, text }) => shape("text", { x, y, dy: "0.3em", class: "sign" }, text)),
    ...pieces,
  );
  const legend = kinds.map((name, i) =>
    element("span", { class: "kind" }, element("i", { style: `background: ${KIND_COLOURS[i]}` }), name),
  );
  return element("div", {}, board, element("p", { class: "note" }, ...legend, scene.caption));
}
