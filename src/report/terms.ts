import { type Content, Html, markup } from "./html.js";

const TERMS: readonly (readonly [used: RegExp, term: string, meaning: string])[] = [
  [
    /\bscores?\b/i,
    "Score",
    "wins, with each draw counted as half a win. 50%, or 0.5, is even. A point of score is one percent.",
  ],
  [
    /\d%? \([-+]?[\d.]+%? to |\binterval/,
    "Interval",
    "the range in brackets, or the bar. The true figure lies within it 95 times in 100, unless it says otherwise.",
  ],
  [/\bseats?\b/i, "Seat", "a side of the board. Seat 1 is the first player."],
  [/\bpairs?\b|same luck/i, "Pair", "two games with the same luck, in which the agents swap seats."],
  [/\bElo\b/, "Elo", "a scale of strength. An agent that is 100 Elo ahead scores 64%."],
];

/** Explains each term once, below the part of a page in which it first comes up. */
export class Terms {
  private left = TERMS;

  below(part: Html): Content {
    const text = part.text.replace(/<script[^]*?<\/script>|<[^>]*>/g, "");
    const met = this.left.filter(([used]) => used.test(text));
    this.left = this.left.filter((term) => !met.includes(term));
    return (
      met.length > 0 &&
      markup`<dl class="terms">${met.map(([, term, meaning]) => markup`<div><dt>${term}:</dt> <dd>${meaning}</dd></div>`)}</dl>`
    );
  }
}
