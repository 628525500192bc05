import { z } from "zod";
import { InputError } from "../../../contract/errors.js";
import { isObject, member } from "../../../util/json.js";
import { memoised } from "../../../util/memo.js";
import { type LanesRules, rulesSchemaOf } from "../rules/schema.js";
import type { Battle } from "./contract.js";
import { useModule } from "./own.js";

const isObjectSchema = (schema: unknown): schema is z.ZodObject =>
  isObject(member(schema, "def")) && "shape" in (schema as object);

export function asBattle(exported: unknown, path: string): Battle {
  if (!isObject(exported) || typeof exported.fight !== "function")
    throw new InputError(`${path}: expected \`export default defineBattle({ fight })\``);
  for (const key of ["options", "stats"]) {
    if (exported[key] !== undefined && !isObjectSchema(exported[key]))
      throw new InputError(`${path}: \`${key}\` must be a z.object({ … }), with \`z\` from "sparring"`);
  }
  return exported as unknown as Battle;
}

const shapeOf = (schema: unknown): z.ZodRawShape => (isObjectSchema(schema) ? schema.shape : {});

export const rulesSchemaWith = memoised((battle: Battle): z.ZodType<LanesRules> => {
  const spec = z.strictObject({ ...shapeOf(battle.options), type: z.string() });
  return rulesSchemaOf(spec, shapeOf(battle.stats)).overwrite((rules) => {
    useModule(rules, battle);
    return rules;
  });
});
