import { fixed, percent } from "../../output/numbers.js";
import { inPercent } from "../../output/words.js";
import type { Interval } from "../../stats/intervals.js";
import { Html, markup } from "../html.js";
import { figure, SIDE_TONES, sideKeys } from "./figure.js";

/** How the games of one matchup ended, from the first-named's side. */
export interface Ended {
  readonly label: string;
  /** Losses, draws and wins. */
  readonly counts: readonly number[];
  readonly score: Interval;
  /** For wins, draws and losses. */
  readonly words?: readonly string[];
}

/** Wins, draws and losses as one bar for each matchup. */
export function resultBars(title: string, matchups: readonly Ended[], note?: string): Html {
  const rows = matchups.map(({ label, counts, score, words = ["wins", "draws", "loses"] }) => {
    const games = counts[0] + counts[1] + counts[2];
    const [losses, draws, wins] = counts.map((count) => count / games);
    const parts = Object.entries({ good: wins, open: draws, bad: losses }).map(
      ([tone, share]) => share > 0 && markup`<i class="${tone}" style="flex:${share.toFixed(4)}"></i>`,
    );
    return markup`<li><p><span class="label">${label}</span><span class="value">score <b>${percent(score.value)}</b> (${percent(score.low)} to ${percent(score.high)})</span></p><div class="stack">${parts}</div><p class="shares"><span>${words[0]} ${inPercent(wins)}</span><span>${words[1]} ${inPercent(draws)}</span><span>${words[2]} ${inPercent(losses)}</span></p>`;
  });
  return figure(title, note, markup`<ul class="rows">${rows}</ul>`);
}

/** For each category, a bar of the agent and one of its opponent. A side without values isn't drawn. */
export function sideBars(
  title: string,
  note: string,
  sides: readonly string[],
  categories: readonly (readonly [string, readonly (number | undefined)[]])[],
): Html {
  const most = Math.max(1e-9, ...categories.flatMap(([, values]) => values.map((value) => value ?? 0)));
  const rows = categories.map(([label, values]) => {
    const bars = values.map(
      (value, side) =>
        value !== undefined &&
        markup`<div class="bar"><i class="${SIDE_TONES[side]}" style="width:${((80 * value) / most).toFixed(1)}%"></i><span class="value">${fixed(value, 2)}</span></div>`,
    );
    return markup`<li><p><span class="label">${label}</span></p>${bars}`;
  });
  const keys = sideKeys(sides).filter((_, side) => categories.some(([, values]) => values[side] !== undefined));
  return figure(title, note, markup`<ul class="rows">${rows}</ul>`, keys);
}
