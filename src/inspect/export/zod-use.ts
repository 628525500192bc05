import { type AnyNode, type ObjectExpression, parse } from "acorn";
import { make, recursive } from "acorn-walk";

/** Where a battle's module gets `z` from. */
export const ZOD_SOURCE = /^(sparring|zod)$/;

const keyOf = (property: ObjectExpression["properties"][number]): string | undefined =>
  property.type === "Property" && !property.computed && property.key.type === "Identifier"
    ? property.key.name
    : undefined;

/**
 * Whether a battle, bundled as one ES module, needs zod for more than declaring its `options` and `stats`.
 * It follows names from the module's statements through its declarations. In doubt, the answer is yes.
 */
export function needsZod(code: string): boolean {
  const declarations = new Map<string, AnyNode[]>();
  const zodNames = new Set<string>();
  const pending: AnyNode[] = [];
  const declare = (name: string, node: AnyNode): unknown =>
    declarations.set(name, [...(declarations.get(name) ?? []), node]);

  for (const statement of parse(code, { ecmaVersion: "latest", sourceType: "module" }).body) {
    if (statement.type === "ImportDeclaration") {
      for (const specifier of statement.specifiers) {
        if (specifier.type !== "ImportSpecifier" || specifier.imported.type !== "Identifier") return true;
        if (specifier.imported.name === "z") zodNames.add(specifier.local.name);
        else if (specifier.imported.name !== "defineBattle") return true;
      }
    } else if (statement.type === "ExportNamedDeclaration") {
      const battle = statement.specifiers.find(({ exported }) => "name" in exported && exported.name === "default");
      if (battle) pending.push(battle.local);
    } else if (statement.type === "FunctionDeclaration") declare(statement.id.name, statement);
    else if (statement.type === "VariableDeclaration") {
      for (const declarator of statement.declarations)
        if (declarator.id.type === "Identifier") declare(declarator.id.name, declarator);
        else pending.push(declarator);
    } else pending.push(statement);
  }

  let isNeeded = false;
  const visitors = make<undefined>({
    Identifier({ name }) {
      isNeeded ||= zodNames.has(name);
      pending.push(...(declarations.get(name) ?? []));
      declarations.delete(name);
    },
    // As in require("sparring").
    Literal({ value }) {
      isNeeded ||= ZOD_SOURCE.test(String(value));
    },
    ObjectExpression({ properties }, state, visit) {
      const schemas = properties.map(keyOf).includes("fight") ? ["options", "stats"] : [];
      for (const property of properties) if (!schemas.includes(keyOf(property) ?? "")) visit(property, state);
    },
  });
  for (const node of pending) recursive(node, undefined, {}, visitors);
  return isNeeded;
}
