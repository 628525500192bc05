import { eachSeatInWords, outcomeInWords, placesInWords, seatName } from "../../contract/seat-words.js";
import type { ExampleGame } from "../../store/result.js";
import { listOf } from "../../util/text.js";
import { drawBoard } from "./board.js";
import { element, note } from "./elements.js";
import { endOfRound, type Stop, stopsOf } from "./stops.js";

function boardAt({ layout, frames, steps }: ExampleGame, { scene, fresh, moves, step }: Stop): HTMLElement {
  if (layout && scene) return drawBoard(layout, scene, fresh, step?.told);
  const played = steps.slice(0, moves).map(({ move }) => move);
  return element("pre", {}, frames[moves].text || played.join(" "));
}

const bold = (text: string): HTMLElement => element("b", {}, text);

/** What happened at a stop, which a screen reader says aloud. */
function newsAt(
  { seats, steps, layout, outcome }: ExampleGame,
  { moves, round, step, sequel }: Stop,
  isLast: boolean,
): HTMLElement[] {
  const news: HTMLElement[] = [];
  if (moves === 0)
    news.push(element("p", { id: "move" }, "The start. Step with the buttons, or click here and use the arrow keys."));
  if (step) {
    const words = step.told ? `${step.told.words} ` : "";
    const notation = element("code", { class: "note" }, step.told ? `(${step.move})` : step.move);
    news.push(
      note(`Round ${round}, move ${moves} of ${steps.length}`),
      element("p", { id: "move" }, bold(`${seatName(step.seat, seats)}: `), words, notation),
    );
    if (layout?.hidesTurns)
      news.push(note("This is the board as the mover saw it. The other side's turn is hidden until the battle."));
  }
  if (sequel) {
    const lines = sequel.map(({ seat, text }) =>
      element("li", {}, seat === undefined ? text : `${seatName(seat, seats)} ${text}`),
    );
    news.push(element("p", {}, bold(`The battle of round ${round}`)), element("ul", { id: "battle" }, ...lines));
  }
  if (!isLast) return news;
  news.push(element("p", { id: "outcome" }, bold(outcomeInWords(outcome, seats))));
  const places = placesInWords(outcome, seats).map((line) => element("li", {}, line));
  if (places.length > 0) news.push(element("ul", { id: "places" }, ...places));
  return news;
}

function scoreAt({ seats, pointsAre = "points" }: ExampleGame, { points }: Stop): string {
  const names = seats.map((_, seat) => seatName(seat, seats));
  const label = pointsAre.charAt(0).toUpperCase() + pointsAre.slice(1).replaceAll("_", " ");
  if (!points) return listOf(names, seats.length === 2 ? "against" : "and");
  return `${label}: ${seats.length === 2 ? `${points.join(" : ")}, for ${listOf(names)}` : eachSeatInWords(points, seats)}`;
}

function reasonsAt({ layout }: ExampleGame, { step }: Stop): HTMLElement[] {
  const notes = step?.notes.join("\n");
  if (!notes) return [];
  const key = layout?.key ? [element("p", { class: "note", id: "key" }, layout.key.text)] : [];
  return [element("pre", { id: "reasoning" }, notes), ...key];
}

const button = (label: string, onclick: () => void, attributes = {}): HTMLElement =>
  Object.assign(element("button", attributes, label), { onclick });

/** Lets a reader step through games. The board shows a move made, beside the reasons for it. */
export function showGames(viewer: HTMLElement, games: readonly ExampleGame[]): void {
  const title = element("summary");
  const slider = element("input", { type: "range", min: 0, "aria-label": "Step" });
  const board = element("div");
  const reasons = element("div");
  const score = element("p", { id: "score" });
  // It stays in the page, as a screen reader tells only of changes within what was there.
  const news = element("div", { "aria-live": "polite", "aria-atomic": "true" });
  let [game] = games;
  let stops: Stop[];
  let at = 0;

  function show(wanted: number): void {
    at = Math.max(0, Math.min(stops.length - 1, wanted));
    slider.max = String(stops.length - 1);
    slider.value = String(at);
    score.textContent = scoreAt(game, stops[at]);
    board.replaceChildren(boardAt(game, stops[at]));
    news.replaceChildren(...newsAt(game, stops[at], at === stops.length - 1));
    reasons.replaceChildren(...reasonsAt(game, stops[at]));
  }

  function choose(chosen: ExampleGame): void {
    game = chosen;
    stops = stopsOf(game);
    title.textContent = game.title;
    picker.open = false;
    show(0);
  }

  // A select would cut long titles off.
  const choices = games.map((each) => button(each.title, () => choose(each)));
  const picker = element("details", { class: "games" }, title, ...choices);
  picker.onclick = () => title.focus();

  const controls = [
    { label: "Start", key: "Home", go: () => show(0) },
    { label: "Round back", key: "ArrowUp", go: () => show(endOfRound(stops, at, -1)) },
    { label: "Back", key: "ArrowLeft", go: () => show(at - 1) },
    { label: "Next", key: "ArrowRight", go: () => show(at + 1) },
    { label: "Round on", key: "ArrowDown", go: () => show(endOfRound(stops, at, 1)) },
    { label: "End", key: "End", go: () => show(Infinity) },
  ];
  const buttons = controls.map(({ label, key, go }) => button(label, go, { "aria-keyshortcuts": key }));
  slider.oninput = () => show(Number(slider.value));
  viewer.onkeydown = (event) => {
    const control = controls.find(({ key }) => key === event.key);
    if (!control || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    control.go();
  };
  picker.hidden = games.length === 1;
  const stage = element("div", { class: "stage" }, element("div", {}, score, board), element("div", {}, news, reasons));
  viewer.replaceChildren(picker, element("div", { class: "controls" }, ...buttons, slider), stage);
  choose(game);
}
