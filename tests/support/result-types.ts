// Turns real results into a program that compiles only if their types are true of them.

const HELPERS = `import type * as sparring from "sparring";
/** Without the index signature that takes any name. */
type Named<T> = keyof { [K in keyof T as string extends K ? never : K]: 0 };
/** Without any index signature, and without what is optional. */
type Always<T> = keyof { [K in keyof T as {} extends Pick<T, K> ? never : K]: 0 };
type Lacking<T, Found> = Exclude<Always<T>, Found>;
declare function has<T>(name: Named<T>): void;
declare function is<T>(value: T): void;
declare function none<T extends never>(): void;
type RunsCompared = Exclude<sparring.CompareResult, { compared: "balance" }>;
type BalancesCompared = Extract<sparring.CompareResult, { compared: "balance" }>;`;

const json = JSON.stringify;
const union = (names) => names.map((name) => json(name)).join(" | ");

function* linesOf(type, { tables }) {
  yield `none<Lacking<${type}["tables"], ${union(Object.keys(tables))}>>();`;
  for (const [name, rows] of Object.entries(tables)) {
    yield `has<${type}["tables"]>(${json(name)});`;
    // Its columns are the user's own.
    if (name === "tuned-units") continue;
    const rowType = `${type}["tables"][${json(name)}][number]`;
    for (const row of rows) {
      yield `none<Lacking<${rowType}, ${union(Object.keys(row))}>>();`;
      for (const [column, cell] of Object.entries(row)) {
        yield `has<${rowType}>(${json(column)});`;
        yield `is<${rowType}[${json(column)}]>(${typeof cell === "number" ? 0 : json(cell)});`;
      }
    }
  }
}

const typeOf = (name, { compared }) =>
  name !== "CompareResult" ? `sparring.${name}` : compared ? "BalancesCompared" : "RunsCompared";

/** `results` has a list of them under the name of each type. */
export function programOf(results) {
  const lines = Object.entries(results).flatMap(([name, all]) =>
    all.flatMap((result) => [...linesOf(typeOf(name, result), result)]),
  );
  return [HELPERS, ...new Set(lines)].join("\n");
}
