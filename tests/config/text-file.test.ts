import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeText, OF_SHEETS } from "../../src/config/read/text-file.js";

const WESTERN = ["Feuer", "Große Wölfin", "€ 5", "„Drache“", "élan", "Œuf – ½", "ÄÖÜ", "a+b-", "~{x~}", "\t"];
const anyFile = (names) =>
  fc
    .tuple(
      fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 8 }),
      fc.boolean(),
      fc.constantFrom(0, 0, 0, 250_000),
    )
    .map(([words, isTable, padding]) =>
      isTable
        ? `name;hp;attack\n${"\n".repeat(padding)}${words.map((word) => `${word};4;2,5\n`).join("")}`
        : `{${" ".repeat(padding)}"agents":${JSON.stringify(words)}}`,
    );

test.each([
  ["windows-1252", false],
  ...["utf-8", "utf-16le", "utf-16be"].flatMap((encoding) => [
    [encoding, true],
    [encoding, false],
  ]),
])("a file in %s (byte order mark: %s) gives the text that was saved", (encoding, addBOM) => {
  const names = encoding === "windows-1252" ? WESTERN : [...WESTERN, "石の巨人", "Огонь", "🔥"];
  fc.assert(
    fc.property(anyFile(names), (text) => decodeText(iconv.encode(text, encoding, { addBOM }), "f") === text),
    { numRuns: 60 },
  );
});

test("what is no text is refused", () => {
  expect(() => decodeText(Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "latin1"), "a.png")).toThrow(
    "a.png: it is not a text file",
  );
});

test.each([
  ["windows-1252", "Einheit;LP;Angriff;Notiz\nFeuer;100;45;\nPflanze;150;25;heilt später\n"],
  ["windows-1252", "Nom;Vie;Dégâts;Défense\nSorcière;10;4;1\nÉpéiste;12;3;2\n"],
  ["shift_jis", "名前,体力,攻撃力\nスライム,4,2\n石の巨人,9,3\n"],
  ["windows-1251", "Имя;Здоровье;Атака\nОгонь;4;2\nРыцарь;9;3\n"],
])("a sheet may be in the code page %s (%#)", (encoding, text) => {
  expect(decodeText(iconv.encode(text, encoding), "f", OF_SHEETS)).toBe(text);
});
