import { createContext, runInContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compileDamage } from "../../../src/games/lanes/battle/damage.js";
import { lanes } from "../../../src/games/lanes/game.js";
import { compileFormula, FormulaError } from "../../../src/util/formula.js";

const unitWith = (stats) => ({ stat: (key) => (Object.hasOwn(stats, key) ? stats[key] : 0) });
const A = { attack: 7, defense: 1.5, speed: -2, hp: 30 };
const B = { attack: 3, defense: 4, speed: 0, hp: 0.5 };
const BLOW = { a: unitWith(A), b: unitWith(B), attack: A.attack, factor: 2 };

const PIECES = [
  ..."+ - * / ** % ^ < <= == != && || ?? ! ~ ? : ?. . , ; = => ( ) () [ ] { } ' \" ` \\ 0 1 2.5 .5 1e 1e999".split(" "),
  ..."a b a.atk b.def factor min max( floor( Math Math. this true null constructor __proto__ é 石".split(" "),
  " ",
  "\n",
  "\0",
];

test("any text gives a function of numbers, or a FormulaError", () => {
  const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 9 }).map((pieces) => pieces.join(""));
  const long = fc.tuple(soup, fc.nat(600), soup).map(([part, times, end]) => part.repeat(times) + end);
  fc.assert(
    fc.property(fc.oneof({ arbitrary: soup, weight: 20 }, long, fc.string({ unit: "binary" })), (text) => {
      let formula;
      try {
        formula = compileDamage(text);
      } catch (error) {
        return error instanceof FormulaError;
      }
      return typeof formula(BLOW) === "number";
    }),
    { numRuns: 20_000 },
  );
});

const { formula } = fc.letrec((tie) => {
  const some = (...values) => fc.constantFrom(...values);
  const text = (...parts) =>
    fc.tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part))).map((all) => all.join(""));
  const nested = (...options) => fc.oneof({ maxDepth: 3, depthIdentifier: "formula" }, ...options);
  return {
    atom: nested(
      some("0", "1", "2", "3", "0.5", ".25", "1e1", "factor", "a.attack", "a.speed", "b.defense", "b.hp"),
      text("(", tie("formula"), ")"),
      text(some("", "Math."), some("floor", "ceil", "round", "sqrt", "abs"), "(", tie("formula"), ")"),
      text(some("", "Math."), some("min", "max"), "(", tie("formula"), ", ", tie("formula"), some("", ",1"), ")"),
    ),
    // JavaScript allows no sign before the base of a power.
    term: nested(tie("atom"), text(some(" -", " +"), tie("atom")), text(tie("atom"), "**", tie("term"))),
    chain: fc
      .tuple(
        tie("term"),
        fc.array(text(some(..."+ - * / + - * / < <= > >= == !=".split(" ")), tie("term")), { maxLength: 3 }),
      )
      .map(([first, rest]) => first + rest.join("")),
    formula: nested(tie("chain"), text(tie("chain"), " ? ", tie("formula"), " : ", tie("formula"))),
  };
});

test("a formula has the value that JavaScript gives it", () => {
  const names = createContext({ a: A, b: B, factor: BLOW.factor });
  fc.assert(
    fc.property(formula, (text) => {
      fc.pre(text.length <= 500);
      const own = runInContext(`with (Math) Number(${text})`, names);
      expect(compileDamage(text)(BLOW)).toBe(own);
    }),
    { numRuns: 1500 },
  );
});

test.each([
  ["a.atk", 7],
  ["b.def", 4],
  ["a.agi", -2],
  ["b.mhp", 0.5],
  ["= 2 ** 3 ** 2", 512],
])("%s is %d", (text, value) => expect(compileDamage(text)(BLOW)).toBe(value));

const INHERITED = ["constructor", "__proto__", "prototype", "toString", "hasOwnProperty", "valueOf"];
const complaintOf = (damage) => lanes.rules.safeParse({ damage }).error?.issues[0].message;

test.each([...INHERITED, "this", "globalThis", "process", "Math.PI", "Infinity", "undefined", "true", "null"])(
  "%s is an unknown name",
  (name) => expect(complaintOf(`1 + ${name}`)).toContain(`unknown name "${name}"`),
);

test.each(INHERITED)("%s is neither a stat nor a function", (name) => {
  expect(complaintOf(`a.${name}`)).toContain(`no type has a number "${name}"`);
  expect(complaintOf(`${name}(1)`)).toContain("unknown function");
  expect(complaintOf(`Math.${name}(1)`)).toContain("unknown function");
});

test.each([
  "this.attack",
  'a["attack"]',
  "a.attack.constructor",
  "a.constructor.constructor('1')()",
  "a.hp = 0",
  "1; 2",
])("%s is refused", (text) => expect(() => compileDamage(text)).toThrow(FormulaError));

test("a name means only what the caller says", () => {
  expect(compileFormula("constructor + a.__proto__", (name) => () => name.length)({})).toBe(22);
});
