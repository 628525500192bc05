import type { SheetAccount } from "../contract/sheet-account.js";
import { counted, someOf } from "../util/text.js";

const MOST_NAMED = 12;

/** The keys of factors have a space, as in `against fire`. */
const isFactor = (key: string): boolean => key.includes(" ");

/** The headers of the columns that a game goes by. */
export function headersRead({ read }: SheetAccount): string[] {
  const { name: _, tier: __, ...rest } = read;
  const stats = Object.keys(rest).filter((key) => !isFactor(key));
  return [...stats.map((key) => read[key]), ...(stats.length < Object.keys(rest).length ? ["the factors"] : [])];
}

/** How a sheet was read, in a few lines. The first is their heading. */
export function sheetInWords({ file, types, read, passedOver, leftOut, rowsLeftOut, assumed }: SheetAccount): string[] {
  const entries = Object.entries(read);
  const stats = entries
    .filter(([key]) => !isFactor(key))
    .map(([key, title]) => (title.toLowerCase() === key ? key : `${key} from ${title}`));
  const factors = entries.filter(([key]) => isFactor(key)).map(([, title]) => title);
  const line = (label: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`${label}: ${someOf(items, MOST_NAMED)}.`] : [];
  return [
    `${file} has ${counted(types, "unit type")}.`,
    `Read: ${stats.join(", ")}${factors.length > 0 ? `; factors from ${someOf(factors, 3)}` : ""}.`,
    ...line("Left out, though they may matter", leftOut),
    ...line("Passed over", passedOver),
    ...line("Rows left out", rowsLeftOut),
    ...(assumed.length > 0 ? [`Assumed: ${assumed.join(" ")}`] : []),
  ];
}
