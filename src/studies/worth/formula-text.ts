import { plainNumber } from "../../output/numbers.js";
import type { PriceFormula } from "./formula.js";

type Namer = (stat: string) => string;

const ROOT_WORDS = ["", "", "the square root of ", "the cube root of "];

/** "0.44 × the square root of hp × attack, minus 0.1" */
export function formulaInWords({ terms, constant }: PriceFormula, nameOf: Namer): string {
  const parts = terms.map(({ weight, stats, root }) => {
    const times = weight === 1 ? "" : `${plainNumber(weight)} ${root === 1 ? "×" : "times"} `;
    return `${times}${ROOT_WORDS[root]}${stats.map(nameOf).join(" × ")}`;
  });
  const rest = constant === 0 ? "" : `, ${constant > 0 ? "plus" : "minus"} ${plainNumber(Math.abs(constant))}`;
  return parts.join(", plus ") + rest;
}

/** `=(44*(B2*C2)^(1/2)-10)/100`. Without functions or decimals, it reads the same in every language. */
export function formulaToPaste({ terms, constant }: PriceFormula, cellOf: Namer): string {
  const numbers = [constant, ...terms.map(({ weight }) => weight)];
  const decimals = Math.max(...numbers.map((number) => plainNumber(number).split(".")[1]?.length ?? 0));
  const whole = (number: number): string =>
    plainNumber(Math.round(Number(`${plainNumber(Math.abs(number))}e${decimals}`)));
  const parts = terms.map(({ weight, stats, root }) => {
    const product = stats.map(cellOf).join("*");
    const base = stats.length > 1 ? `(${product})` : product;
    return `${whole(weight) === "1" ? "" : `${whole(weight)}*`}${root === 1 ? product : `${base}^(1/${root})`}`;
  });
  const total = parts.join("+") + (constant === 0 ? "" : `${constant > 0 ? "+" : "-"}${whole(constant)}`);
  return decimals === 0 ? `=${total}` : `=(${total})/${whole(1)}`;
}
