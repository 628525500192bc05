/** Control characters and those that turn the writing direction, which could rewrite a screen or a page. */
const UNPRINTABLE = /(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069\ufffe\uffff\p{Cs}]/gu;

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A word of a command line that we show for pasting into a shell. On Windows that is cmd or PowerShell. */
export function shellWord(word: string, platform: string = process.platform): string {
  const plain = platform === "win32" ? /^[\p{L}\p{N}_./:=+-]+$/u : /^[\p{L}\p{N}_./:=,@+-]+$/u;
  if (plain.test(word)) return word;
  // There, backslashes count double only before a quote, and cmd knows no single quotes.
  if (platform === "win32")
    return `"${word.replace(/(\\*)("|$)/g, (_, slashes: string, quote) => slashes + slashes + (quote ? '\\"' : ""))}"`;
  return /["$`!\\]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;
}

/** A command line to paste, from its arguments after `sparring`. */
export const commandText = (words: readonly string[]): string =>
  ["sparring", ...words.map((word) => shellWord(word))].join(" ");

/** A command in Markdown. Its fence is longer than any run of backticks in it. */
export function markdownCode(text: string): string {
  const fence = "`".repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)));
  return `${fence} ${printable(text.replaceAll("\n", " "))} ${fence}`;
}

/** Text for one line or table cell of Markdown, with nothing in it that would be read as markup. */
export function markdownText(text: string): string {
  return printable(text.replaceAll("\n", " ")).replace(/[\\`*_[\]<>|&~#!$@]/g, "\\$&");
}
