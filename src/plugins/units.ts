// What a game gains by declaring `units`: the rules `units` and `deck`, and a loadout that may name its own types.
import { z } from "zod";
import { ownTypesIn, type UnitRules } from "../contract/decks.js";
import { InputError } from "../contract/errors.js";
import type { Game, Problem } from "../contract/game.js";
import { typeNameTrouble } from "../contract/names.js";
import { MAX_TYPES } from "../games/lanes/rules/limits.js";
import type { StatKind } from "../match/outside.js";
import { mapValues, valueAt } from "../util/json.js";
import { grouped, quoted, suggestion } from "../util/text.js";

type Declared = Pick<Game, "rules" | "units" | "loadout" | "review" | "reviewLoadout">;

/** It may be of the user's own copy of zod. */
const isObjectSchema = (schema: unknown): schema is z.ZodObject => valueAt(schema, ["def", "type"]) === "object";

const OWN_TYPES = { units: z.array(z.string()).min(1).optional().describe("Its types, in place of a dealt deck.") };

function tableProblems({ units, deck = 0 }: UnitRules): Problem[] {
  const names = Object.keys(units);
  if (names.length < 2 || names.length > MAX_TYPES)
    return [{ path: ["units"], message: `expected 2 to ${grouped(MAX_TYPES)} types, found ${grouped(names.length)}` }];
  const message = `a deck has different types, and there are only ${names.length}; found ${deck}`;
  return [
    ...names.flatMap((name) => {
      const trouble = typeNameTrouble(name);
      return trouble ? { path: ["units", name], message: trouble } : [];
    }),
    ...(deck > names.length ? [{ path: ["deck"], message }] : []),
  ];
}

function unknownTypes(loadout: unknown, { units }: UnitRules): Problem[] {
  return (ownTypesIn(loadout) ?? []).flatMap((name, i) =>
    Object.hasOwn(units, name)
      ? []
      : { path: ["units", i], message: `unknown unit type ${quoted(name)}; ${suggestion(name, Object.keys(units))}` },
  );
}

/** The members that take the place of the game's own. `usualLoadout` is for a game that declares none. */
export function unitMembers(own: Declared, path: string, usualLoadout: z.ZodObject): Partial<Declared> {
  const { rules, units, loadout = usualLoadout } = own;
  if (units === undefined) return {};
  const refusal = (why: string): InputError => new InputError(`${path}: ${why}`);
  if (!isObjectSchema(units))
    throw refusal("`units` must be the schema of one unit, such as z.object({ cost: z.number() })");
  if (!isObjectSchema(rules) || !isObjectSchema(loadout))
    throw refusal(`with \`units\`, \`${isObjectSchema(rules) ? "loadout" : "rules"}\` must be a z.object`);
  const taken = ["units", "deck"].find((key) => key in rules.shape);
  if (taken) throw refusal(`with \`units\`, the rule ${quoted(taken)} comes by itself; take it out of \`rules\``);
  if ("units" in loadout.shape)
    throw refusal('with `units`, a loadout has "units" by itself; take that out of `loadout`');
  return {
    rules: rules.safeExtend({
      units: z.record(z.string(), units).describe("The unit types, by name, or the path of a sheet with them."),
      deck: z.number().int().min(1).optional().describe("Each seat is dealt so many different types."),
    }),
    loadout: loadout.safeExtend(OWN_TYPES),
    review(parsed) {
      const problems = tableProblems(parsed as UnitRules);
      return problems.length > 0 ? problems : (own.review?.(parsed) ?? []);
    },
    reviewLoadout(given, parsed) {
      const problems = unknownTypes(given, parsed as UnitRules);
      return problems.length > 0 ? problems : (own.reviewLoadout?.(given, parsed) ?? []);
    },
  };
}

const PLAIN_KINDS = { number: z.number(), text: z.string(), boolean: z.boolean() };

function statSchemaOf(kind: StatKind): z.ZodType {
  if (typeof kind !== "string") return z.enum(kind);
  const plain = PLAIN_KINDS[kind.replace("?", "") as keyof typeof PLAIN_KINDS];
  return kind.endsWith("?") ? plain.optional() : plain;
}

/** For a command, whose config lists the stats. */
export const unitSchemaOf = (stats: Readonly<Record<string, StatKind>>): z.ZodObject =>
  z.object(mapValues(stats, statSchemaOf));
