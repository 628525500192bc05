import type { ExampleGame } from "../../store/result.js";
import { makeSortable } from "./sorting.js";
import { showGames } from "./viewer.js";

document.querySelectorAll<HTMLTableElement>("table.data, table.sortable").forEach(makeSortable);

const viewer = document.getElementById("viewer");
if (viewer) showGames(viewer, JSON.parse(document.getElementById("games")?.textContent ?? "[]") as ExampleGame[]);

// A folded section wouldn't be printed.
addEventListener("beforeprint", () =>
  document
    .querySelectorAll<HTMLDetailsElement>("details.printed, details:has(.chart)")
    .forEach((part) => (part.open = true)),
);
