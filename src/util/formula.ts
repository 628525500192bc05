// Formulas that users write. A library parses them, and their tree becomes closures: nothing is run as code.
import jsep from "jsep";
import { quoted, suggestion } from "./text.js";

export type Formula<Scope> = (scope: Scope) => number;

/** Says what is wrong with a formula, without naming it. */
export class FormulaError extends Error {}

/** Keeps the parser's recursion shallow. */
const MOST_CHARACTERS = 500;

const OPERATORS = new Map<string, (a: number, b: number) => number>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["**", (a, b) => a ** b],
  ["<", (a, b) => Number(a < b)],
  ["<=", (a, b) => Number(a <= b)],
  [">", (a, b) => Number(a > b)],
  [">=", (a, b) => Number(a >= b)],
  ["==", (a, b) => Number(a === b)],
  ["===", (a, b) => Number(a === b)],
  ["!=", (a, b) => Number(a !== b)],
  ["!==", (a, b) => Number(a !== b)],
  ["&&", (a, b) => a && b],
  ["||", (a, b) => a || b],
]);

const FUNCTIONS = ["min", "max", "floor", "ceil", "round", "sqrt", "abs"] as const;

/** `speed` or `a.speed`. */
function nameOf(node: jsep.CoreExpression): string | undefined {
  if (node.type === "Identifier") return node.name;
  // These words mean something in JavaScript, but here they are names like any other.
  if (node.type === "ThisExpression") return "this";
  if (node.type === "Literal" && /^[a-z]/.test(node.raw)) return node.raw;
  if (node.type !== "MemberExpression" || node.computed || node.object.type !== "Identifier") return undefined;
  return `${(node.object as jsep.Identifier).name}.${(node.property as jsep.Identifier).name}`;
}

function parsed(text: string): jsep.Expression {
  if (text.length > MOST_CHARACTERS)
    throw new FormulaError(`it has more than the limit of ${MOST_CHARACTERS} characters`);
  try {
    // A spreadsheet's formula begins with =.
    return jsep(text.replace(/^\s*=/, " "));
  } catch (error) {
    throw new FormulaError((error as Error).message.replace(/^./, (first) => first.toLowerCase()));
  }
}

/** `lookUp` gives the value of a name, or throws a `FormulaError`. */
export function compileFormula<Scope>(text: string, lookUp: (name: string) => Formula<Scope>): Formula<Scope> {
  function call({ callee, arguments: given }: jsep.CallExpression): Formula<Scope> {
    const written = nameOf(callee as jsep.CoreExpression) ?? "";
    const name = FUNCTIONS.find((known) => known === written.replace(/^Math\./, "").toLowerCase());
    if (!name) throw new FormulaError(`unknown function ${quoted(written)}; ${suggestion(written, FUNCTIONS)}`);
    const takesMany = name === "min" || name === "max";
    if (takesMany ? given.length < 2 : given.length !== 1)
      throw new FormulaError(`${name} takes ${takesMany ? "two or more numbers, with commas between" : "one number"}`);
    const apply: (...numbers: number[]) => number = Math[name];
    const parts = given.map(compile);
    return (scope) => apply(...parts.map((part) => part(scope)));
  }

  function compile(expression: jsep.Expression): Formula<Scope> {
    const node = expression as jsep.CoreExpression;
    const name = nameOf(node);
    if (name !== undefined) return lookUp(name);
    if (node.type === "Literal" && typeof node.value === "number") return () => node.value as number;
    if (node.type === "CallExpression") return call(node);
    if (node.type === "UnaryExpression" && (node.operator === "-" || node.operator === "+")) {
      const sign = node.operator === "-" ? -1 : 1;
      const argument = compile(node.argument);
      return (scope) => sign * argument(scope);
    }
    if (node.type === "BinaryExpression") {
      const operate = OPERATORS.get(node.operator);
      if (!operate)
        throw new FormulaError(
          `there is no operator ${node.operator}${node.operator === "^" ? "; a power is **" : ""}`,
        );
      const left = compile(node.left);
      const right = compile(node.right);
      return (scope) => operate(left(scope), right(scope));
    }
    if (node.type === "ConditionalExpression") {
      const [test, yes, no] = [node.test, node.consequent, node.alternate].map(compile);
      return (scope) => (test(scope) ? yes(scope) : no(scope));
    }
    throw new FormulaError(
      /\d,\d/.test(text) && /Compound|Sequence/.test(node.type)
        ? "write a decimal point, not a comma"
        : "expected one formula of numbers, names, + - * / **, comparisons, ?: and functions such as max",
    );
  }

  return compile(parsed(text));
}

/** The names that a formula uses; none where it is no formula. */
export function namesIn(text: string): string[] {
  const names = new Set<string>();
  try {
    compileFormula(text, (name) => (names.add(name), () => 0));
  } catch {
    return [];
  }
  return [...names];
}
