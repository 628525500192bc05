import { format, isDateFormat, isPercentFormat, isValidFormat } from "numfmt";
import { plainNumber } from "../../output/numbers.js";

const DAY = 86_400_000;

/** What a number means in this format. A percentage is a text such as `+50%`, in full and with a decimal point. */
export function meaningIn(pattern: string, isFrom1904: boolean): (value: number) => number | string | Date {
  if (!isValidFormat(pattern)) return (value) => value;
  const dayZero = isFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  if (isDateFormat(pattern)) return (value) => new Date(dayZero + Math.round(value * DAY));
  if (!pattern.includes("%")) return (value) => value;
  // A sign in quotes is only a label.
  const scale = isPercentFormat(pattern) ? 100 : 1;
  return (value) => {
    const shown = format(pattern, value, { throws: false });
    if (!shown.includes("%")) return value;
    // A minus may also be shown by brackets or a colour.
    const sign = value < 0 || /^\D*[-−]/.test(shown) ? "-" : /^\D*\+/.test(shown) ? "+" : "";
    return `${sign}${plainNumber(Number((Math.abs(value) * scale).toPrecision(15)))}%`;
  };
}
