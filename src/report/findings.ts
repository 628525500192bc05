import { type Answer, LEADING_ANSWERS } from "../output/answer.js";
import { shellWord } from "../output/safe-text.js";
import { counted } from "../util/text.js";
import { chip } from "./charts/figure.js";
import { type Content, type Html, markup } from "./html.js";

/** Each word has a box of its own, so that no line breaks at a flag's dashes. */
const code = (words: readonly string[]): Html =>
  markup`<code>${words.map((word, i) => markup`${i > 0 && " "}<span>${word}</span>`)}</code>`;

/** Flags, and what stands in backticks, are set as code. */
const withCode = (text: string): Content =>
  text
    .split(/(`[^`]+`|(?<= )--[a-z-]+)/)
    .map((part, i) => (i % 2 === 0 ? part : code(part.replaceAll("`", "").split(" "))));

function answerHtml({ headline, advice, next, evidence, sure }: Answer, isFirst: boolean): Content {
  const heading = markup`${headline}${!sure && markup` ${chip("not sure yet", "open")}`}`;
  // The large type shrinks until the longest word fits.
  const letters = Math.max(...headline.split(" ").map(({ length }) => length));
  return [
    isFirst ? markup`<h2 class="headline" style="--letters:${letters}">${heading}</h2>` : markup`<h3>${heading}</h3>`,
    advice && markup`<p class="advice">${withCode(advice)}</p>`,
    next && markup`<p class="command">${code(["sparring", ...next.map((word) => shellWord(word))])}</p>`,
    evidence && markup`<p class="note">${withCode(evidence)}</p>`,
  ];
}

const cards = (answers: readonly Answer[]): Content =>
  answers.length > 0 &&
  markup`<ul class="cards">${answers.map((answer) => markup`<li>${answerHtml(answer, false)}`)}</ul>`;

/** The first screen: the answer in large type, the picture that carries it, and then the next findings. */
export function findingsHtml(
  [first, ...others]: readonly Answer[],
  warnings: readonly string[],
  picture: Content,
): Html {
  const more = others.splice(LEADING_ANSWERS - 1);
  return markup`<div class="hero"><div>${first && answerHtml(first, true)}${warnings.map((warning) => markup`<p class="warning"><b>Warning:</b> ${withCode(warning)}</p>`)}</div><div class="picture">${picture}</div></div>${cards(others)}${more.length > 0 && markup`<details class="printed"><summary>${counted(more.length, "more finding")}</summary>${cards(more)}</details>`}`;
}
