/** Control characters and those that turn the writing direction, which could rewrite a screen or a page. */
const UNPRINTABLE = /(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069\ufffe\uffff\p{Cs}]/gu;

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A word of a command line that we show for pasting into a shell. */
export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_./:=,@+-]+$/u.test(word) ? word : shellQuoted(word);
}

export function shellQuoted(word: string): string {
  return /["$`!\\]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;
}

/** Text for one line or table cell of Markdown, with nothing in it that would be read as markup. */
export function markdownText(text: string): string {
  return printable(text.replaceAll("\n", " ")).replace(/[\\`*_[\]<>|&~#!$@]/g, "\\$&");
}
