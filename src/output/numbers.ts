import { rounded } from "../contract/table.js";

/** At most six decimals, no exponent, and the same in every locale. */
export function plainNumber(value: number): string {
  const short = rounded(value) as number;
  return Math.abs(short) < 1e21 ? String(short) : BigInt(short).toString();
}

interface Uncertain {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

export function fixed(value: number, decimals: number): string {
  return value.toFixed(decimals).replace(/^-(0(\.0*)?)$/, "$1");
}

export function signed(value: number, decimals: number): string {
  const text = fixed(value, decimals);
  return Number(text) > 0 ? `+${text}` : text;
}

export function percent(rate: number, decimals = 1): string {
  return `${fixed(100 * rate, decimals)}%`;
}

/** "0.548 (0.539 to 0.557)" */
export function withInterval({ value, low, high }: Uncertain, decimals = 3, format = fixed): string {
  return `${format(value, decimals)} (${format(low, decimals)} to ${format(high, decimals)})`;
}

/** As many decimals as it takes to tell the ends of an interval apart. */
export function decimalsFor({ low, high }: Uncertain): number {
  return Math.max(0, Math.min(6, Math.ceil(-Math.log10(high - low)) + 1));
}
