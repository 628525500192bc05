/** Colours that a name suggests, in English or German, each with a second shade for a second such type. */
const SUGGESTED: readonly (readonly [RegExp, ...string[]])[] = [
  [/fire|feuer|flam|lava/i, "#f2703c", "#ffb08a"],
  [/water|wasser|aqua|wave|welle/i, "#56b4e9", "#b3dcf7"],
  [/plant|pflanz|grass|gras\b|leaf|natur|wald|forest/i, "#3dbf8c", "#aee3b4"],
  [/earth|erde?|stone|stein|rock|fels/i, "#bf9468", "#e0c9ae"],
  [/lightning|blitz|thunder|donner|ele[ck]tr/i, "#f0e442", "#faf5b4"],
  [/^(ice|eis)|frost/i, "#c4f2f2"],
  [/^air|luft|wind/i, "#e4e8ee"],
  [/dark|dunkel|shadow|schatten|poison|gift/i, "#b497e0"],
];

/** For names that suggest nothing: first those that would be taken for no element. */
const OTHERS = ["#e59ac4", "#b497e0", "#e6b23c", "#a8b0ba", "#f0e442", "#3dbf8c", "#56b4e9", "#f2703c"];

export function coloursOf(names: readonly string[]): string[] {
  const taken = new Set<string>();
  const take = (colours: readonly string[]): string | undefined => {
    const colour = colours.find((each) => !taken.has(each));
    if (colour) taken.add(colour);
    return colour;
  };
  return names
    .map((name) => take((SUGGESTED.find(([pattern]) => pattern.test(name))?.slice(1) ?? []) as string[]))
    .map((colour) => colour ?? take(OTHERS) ?? OTHERS[0]);
}

/** Each name's first letter, with the first in which it differs from those that begin alike; failing that, its number. */
export function symbolsOf(names: readonly string[]): string[] {
  const spelt = names.map((name) => [...name.toUpperCase()]);
  const symbols = spelt.map((own) => {
    const alike = spelt.filter((other) => other !== own && other[0] === own[0]);
    if (alike.length === 0) return own[0];
    return (
      own[0] +
      (own.find((letter, i) => letter.trim() && alike.every((other) => other[i] !== letter))?.toLowerCase() ?? "")
    );
  });
  return symbols.map((symbol, i) =>
    symbols.indexOf(symbol) === symbols.lastIndexOf(symbol) ? symbol : spelt[i][0] + (i + 1),
  );
}
