import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { wholeNumber } from "../../src/cli/flags.js";
import { parseSet } from "../../src/config/overrides.js";
import { shellWord } from "../../src/output/safe-text.js";
import { xlsxOf } from "../../src/output/xlsx.js";

test.each([
  [String.raw`results\default`, String.raw`"results\default"`],
  ["my results\\", '"my results\\\\"'],
  ['a=["b"]', String.raw`"a=[\"b\"]"`],
  ["results/default", "results/default"],
])("for Windows, %s is printed as %s", (word, printed) => expect(shellWord(word, "win32")).toBe(printed));

test.each([
  ["'a=[1,2]'", [1, 2]],
  ["a=[jump,unit:fire]", ["jump", "unit:fire"]],
  ["a=1 200", 1200],
  [String.raw`a=C:\my.ts`, String.raw`C:\my.ts`],
])("--set reads %s, as cmd hands it over", (text, value) =>
  expect(parseSet(text)).toMatchObject({ dotted: "a", value }),
);

test("--set says where the quotes went", () => expect(() => parseSet("a={b:c}")).toThrow("double quotes"));

test("a whole number may have its thousands set off", () => {
  expect(["10 000", "10,000", "10.000", "10_000"].map(wholeNumber)).toEqual(Array(4).fill(10_000));
  expect(() => wholeNumber("1.5")).toThrow();
});

test("no sheet gets the name that Excel reserves", async () => {
  const workbook = unzipSync(await xlsxOf([{ name: "history", columns: ["a"], rows: [[1]] }]))["xl/workbook.xml"];
  expect(Buffer.from(workbook).toString()).toContain('name="search history"');
});
