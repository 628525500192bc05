import { type Answer, LEADING_ANSWERS } from "../output/answer.js";
import { counted } from "../util/text.js";
import { chip } from "./charts/figure.js";
import { type Content, Html, markup } from "./html.js";

/** A flag isn't broken at its dashes. */
const withFlags = (text: string): Content =>
  text.split(/(?<= )(--[a-z-]+)/).map((part, i) => (i % 2 ? markup`<code>${part}</code>` : part));

function answerHtml({ headline, advice, evidence, sure }: Answer, tag: "h2" | "h3"): Html {
  const heading = markup`${headline}${!sure && markup` ${chip("not sure yet", "open")}`}`;
  return markup`${tag === "h2" ? markup`<h2 class="headline">${heading}</h2>` : markup`<h3>${heading}</h3>`}${advice && markup`<p class="advice">${withFlags(advice)}</p>`}${evidence && markup`<p class="note">${evidence}</p>`}`;
}

const cards = (answers: readonly Answer[]): Content =>
  answers.length > 0 &&
  markup`<ul class="cards">${answers.map((answer) => markup`<li>${answerHtml(answer, "h3")}`)}</ul>`;

/** The first screen: the answer in large type, the picture that carries it, and then the next findings. */
export function findingsHtml(
  [first, ...others]: readonly Answer[],
  warnings: readonly string[],
  picture: Content,
): Html {
  const more = others.splice(LEADING_ANSWERS - 1);
  return markup`<div class="hero"><div>${first && answerHtml(first, "h2")}${warnings.map((warning) => markup`<p class="warning"><b>Warning:</b> ${warning}</p>`)}</div><div class="picture">${picture}</div></div>${cards(others)}${more.length > 0 && markup`<details class="printed"><summary>${counted(more.length, "more finding")}</summary>${cards(more)}</details>`}`;
}
