import { outcomeInWords, seatName } from "../../contract/seats.js";
import type { ExampleGame } from "../../store/result.js";
import { drawBoard } from "./board.js";
import { element } from "./elements.js";

/** Lets a reader step through games. At step `at`, the board shows that move made, beside the reasons for it. */
export function showGames(viewer: HTMLElement, games: readonly ExampleGame[]): void {
  const picker = element("select", { "aria-label": "Game" }, ...games.map(({ title }) => element("option", {}, title)));
  const slider = element("input", { type: "range", min: 0, "aria-label": "Move" });
  const stage = element("div", { class: "stage" });
  let at = 0;

  function show(step: number): void {
    const { seats, layout, frames, steps, outcome } = games[picker.selectedIndex];
    at = Math.max(0, Math.min(steps.length, step));
    slider.max = String(steps.length);
    slider.value = String(at);
    const { scene, text, points } = frames[at];
    const made = steps[at - 1];
    const board =
      layout && scene
        ? drawBoard(layout, scene, frames[at - 1]?.scene)
        : element(
            "pre",
            {},
            text ||
              steps
                .slice(0, at)
                .map(({ move }) => move)
                .join(" "),
          );
    const told = [
      element(
        "p",
        { id: "score" },
        points
          ? `${seatName(0, seats)} ${points[0]} : ${points[1]} ${seatName(1, seats)}`
          : `${seatName(0, seats)} – ${seatName(1, seats)}`,
      ),
      element(
        "p",
        { id: "move", "aria-live": "polite" },
        ...(made
          ? [`Move ${at} of ${steps.length}. ${seatName(made.seat, seats)}: `, element("b", {}, made.move)]
          : ["The start. Step with the buttons or the arrow keys."]),
      ),
      ...(at === steps.length
        ? [element("p", { id: "outcome" }, element("b", {}, outcomeInWords(outcome, seats)))]
        : []),
      ...(made?.notes.length ? [element("pre", { id: "reasoning" }, made.notes.join("\n"))] : []),
    ];
    stage.replaceChildren(board, element("div", {}, ...told));
  }

  const controls = [
    { label: "Start", key: "Home", go: () => show(0) },
    { label: "Back", key: "ArrowLeft", go: () => show(at - 1) },
    { label: "Next", key: "ArrowRight", go: () => show(at + 1) },
    { label: "End", key: "End", go: () => show(Infinity) },
  ];
  const buttons = controls.map(({ label, go }) => Object.assign(element("button", {}, label), { onclick: go }));
  picker.onchange = () => show(0);
  slider.oninput = () => show(Number(slider.value));
  addEventListener("keydown", (event) => {
    const control = controls.find(({ key }) => key === event.key);
    // Home and End also scroll the page, so they step only from within the viewer.
    const isOurs =
      viewer.contains(event.target as Node) || (event.target === document.body && event.key.startsWith("Arrow"));
    if (!control || !isOurs || event.altKey || event.metaKey) return;
    event.preventDefault();
    control.go();
  });
  picker.hidden = games.length === 1;
  viewer.replaceChildren(picker, element("div", { class: "controls" }, ...buttons, slider), stage);
  show(0);
}
