import type { z } from "zod";
import type { Problem } from "../../contract/game.js";
import { isObject, member, type Path, valueAt } from "../../util/json.js";
import { grouped, listOf, quoted, suggestion, typoHint } from "../../util/text.js";

type Schema = z.core.$ZodType;
type Issue = z.core.$ZodIssue;

/** Without a value, the problems say why. */
export interface Checked<T> {
  value?: T;
  problems: Problem[];
}

export const refused = (message: string, path: Path = []): Checked<never> => ({ problems: [{ path, message }] });

/**
 * Parses with a schema and puts its complaints into plain words. Unknown keys are errors even where the schema
 * would drop them. `alsoKnown` are keys of the top level that somebody else has taken out.
 */
export function validate<T>(schema: z.ZodType<T>, input: unknown, alsoKnown: readonly string[] = []): Checked<T> {
  const result = schema.safeParse(input);
  const unknown = unknownKeys(schema, input, [], alsoKnown);
  if (result.success && unknown.length === 0) return { value: result.data, problems: [] };
  const reported = new Set(unknown.map(({ path }) => path.join("\n")));
  const others = (result.error?.issues ?? []).flatMap((issue) => problemsOf(issue, input, []));
  return { problems: [...unknown, ...others.filter(({ path }) => !reported.has(path.join("\n")))] };
}

export function below(path: Path, problems: readonly Problem[]): Problem[] {
  return problems.map((problem) => ({ ...problem, path: [...path, ...problem.path] }));
}

function unknownKeys(schema: Schema, value: unknown, path: Path, alsoKnown: readonly string[] = []): Problem[] {
  if (typeof value !== "object" || value === null) return [];
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const inner = (part: Schema | undefined): Problem[] => (part ? unknownKeys(part, value, path, alsoKnown) : []);
  if ("innerType" in def) return inner(def.innerType);
  switch (def.type) {
    case "pipe":
      return inner(def.in._zod.def.type === "transform" ? undefined : def.in);
    case "lazy":
      return inner(def.getter());
    case "union": {
      const fitting = def.options.filter((option) => couldBe(option, value));
      return fitting.map(inner).sort((a, b) => a.length - b.length)[0] ?? [];
    }
    case "array":
      return Array.isArray(value) ? value.flatMap((item, i) => unknownKeys(def.element, item, [...path, i])) : [];
    case "record":
      return Object.entries(value).flatMap(([key, item]) => unknownKeys(def.valueType, item, [...path, key]));
    case "object":
      return Object.entries(isObject(value) ? value : {}).flatMap(([key, item]) => {
        const part = (member(def.shape, key) as Schema | undefined) ?? def.catchall;
        if (part && part._zod.def.type !== "never") return unknownKeys(part, item, [...path, key]);
        const known = [...Object.keys(def.shape), ...alsoKnown];
        return { path: [...path, key], message: `unknown key ${quoted(key)}; ${suggestion(key, known)}` };
      });
    default:
      return [];
  }
}

/** Whether an option of a union is of the value's kind, and agrees with it in any fixed keys. */
function couldBe(option: Schema, value: object): boolean {
  const { def, propValues = {} } = option._zod;
  if (!["object", "record", "array", "union"].includes(def.type)) return false;
  if (def.type !== "union" && (def.type === "array") !== Array.isArray(value)) return false;
  return !("type" in propValues) || propValues.type.has(member(value, "type") as string);
}

const KINDS: Record<string, string> = {
  int: "a whole number",
  number: "a number",
  string: "a text",
  boolean: "true or false",
  object: "an object",
  record: "an object",
  array: "a list",
  tuple: "a list",
};

function problemsOf(issue: Issue, root: unknown, prefix: Path): Problem[] {
  const path = [...prefix, ...(issue.path as Path)];
  const input = valueAt(root, path);
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({ path: [...path, key], message: `unknown key ${quoted(key)}` }));
  }
  if (issue.code === "invalid_union") {
    const ofItsKind = issue.errors.find((issues) => !issues.some(isWrongKind));
    if (ofItsKind) return ofItsKind.flatMap((inner) => problemsOf(inner, root, path));
  }
  const expected = expectation(issue);
  if (expected === undefined) return [{ path, message: issue.message }];
  if (input === undefined) return [{ path, message: `missing; expected ${expected}` }];
  return [{ path, message: `expected ${expected}, found ${quoted(input)}${hint(issue, input)}` }];
}

function isWrongKind(issue: Issue): boolean {
  return issue.path.length === 0 && (issue.code === "invalid_type" || issue.code === "invalid_value");
}

function choicesOf(issue: Issue): readonly unknown[] {
  if (issue.code === "invalid_value") return issue.values;
  if (issue.code !== "invalid_union") return [];
  return (issue as { options?: unknown[] }).options ?? issue.errors.flat().flatMap(choicesOf);
}

function expectation(issue: Issue): string | undefined {
  const bound = (words: string, limit: number | bigint, origin: string): string => {
    const number = Number.isInteger(limit) ? grouped(Number(limit)) : String(limit);
    return `${words} ${number}${origin === "array" ? " entries" : origin === "string" ? " characters" : ""}`;
  };
  switch (issue.code) {
    case "invalid_type":
      return KINDS[issue.expected] ?? issue.expected;
    case "invalid_value":
      return listOf(issue.values.map(quoted), "or");
    case "too_small":
      return bound(issue.inclusive === false ? "more than" : "at least", issue.minimum, issue.origin);
    case "too_big":
      return bound(issue.inclusive === false ? "less than" : "at most the limit of", issue.maximum, issue.origin);
    case "invalid_union": {
      const kinds = issue.errors.flatMap((issues) => issues.filter(isWrongKind).map(expectation));
      const all = kinds.length > 0 ? kinds : choicesOf(issue).map(quoted);
      return all.length > 0 ? listOf([...new Set(all as string[])], "or") : undefined;
    }
    default:
      return undefined;
  }
}

function hint(issue: Issue, input: unknown): string {
  if (typeof input !== "string") return "";
  if (issue.code === "invalid_type" && /^-?\d+,\d+$/.test(input)) return "; write a decimal point, not a comma";
  if (issue.code === "invalid_type" && /^(-?[\d.]+|true|false)$/.test(input)) return "; leave out the quotes";
  return typoHint(input, choicesOf(issue).map(String));
}
