const UNKNOWN = "?";

/** Lists of one length are joined place by place. Of others, only the beginning and the end that they share are kept. */
function agreed(lists: readonly (readonly string[])[], join: (pieces: string[]) => string): string[] {
  const [first] = lists;
  if (lists.every(({ length }) => length === first.length))
    return first.map((_, i) => join(lists.map((list) => list[i])));
  const shortest = Math.min(...lists.map(({ length }) => length));
  const isShared = (at: number): boolean => lists.every((list) => list.at(at) === first.at(at));
  let head = 0;
  let tail = 0;
  while (head < shortest && isShared(head)) head++;
  while (head + tail < shortest && isShared(-1 - tail)) tail++;
  return [...first.slice(0, head), UNKNOWN, ...first.slice(first.length - tail)];
}

const agreedWord = (words: string[]): string => (new Set(words).size === 1 ? words[0] : UNKNOWN);

const agreedLine = (lines: string[]): string =>
  agreed(
    lines.map((line) => line.match(/[\p{L}\p{N}]+|./gu) ?? []),
    agreedWord,
  ).join("");

/** What all these texts say alike, with a question mark wherever they differ. */
export const agreedText = (texts: readonly string[]): string =>
  agreed(
    texts.map((text) => text.split("\n")),
    agreedLine,
  ).join("\n");
