import { printable } from "../output/safe-text.js";

/** Markup that is safe to put into a page as it is. */
export class Html {
  constructor(readonly text: string) {}
}

export type Content = Html | string | number | null | undefined | false | readonly Content[];

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

function textOf(content: Content): string {
  if (content instanceof Html) return content.text;
  if (content === null) return "";
  if (typeof content === "object") return content.map(textOf).join("");
  return content === undefined || content === false
    ? ""
    : printable(String(content)).replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

/** A template in which everything but other markup is escaped, so that users' names stay text. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(parts.reduce((text, part, i) => text + textOf(contents[i - 1]) + part));
}
