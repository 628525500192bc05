import type { ExampleGame } from "../../store/result.js";
import { makeSortable } from "./sorting.js";
import { showGames } from "./viewer.js";

document.querySelectorAll("table").forEach(makeSortable);

const viewer = document.getElementById("viewer");
if (viewer) showGames(viewer, JSON.parse(document.getElementById("games")?.textContent ?? "[]") as ExampleGame[]);

// A folded section wouldn't be printed. Tables stay as they are: they could fill a hundred pages.
addEventListener("beforeprint", () =>
  document.querySelectorAll<HTMLDetailsElement>("details:has(.chart)").forEach((part) => (part.open = true)),
);
