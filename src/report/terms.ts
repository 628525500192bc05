import { type Html, markup } from "./html.js";

export const ELO = "a scale of strength. An agent that is 100 Elo ahead scores 64%.";

const TERMS = {
  Score: "wins, with each draw counted as half a win. 50% is even. From 50% to 51% is one point.",
  Interval: "the range in brackets, or the bar. It holds the true figure 95 times in 100, unless it says otherwise.",
  Seat: "a player's place in the game. Seat 1 is the first player.",
  Pair: "two games with the same luck, in which the agents swap seats unless those are fixed.",
  Elo: ELO,
};

/** It stands below the findings, where these words first come up. */
export const GLOSSARY: Html = markup`<dl class="terms">${Object.entries(TERMS).map(([term, meaning]) => markup`<div><dt>${term}:</dt> <dd>${meaning}</dd></div>`)}</dl>`;
