import { kebabCase } from "change-case";
import { z } from "zod";
import { balanceThresholds, worthLimits } from "../../config/schema/gate.js";
import { validate } from "../../config/schema/validate.js";
import { InputError } from "../../contract/errors.js";
import type { WorthLimits } from "../worth/verdicts.js";
import type { Thresholds } from "./features.js";

/** Each limit for forbidding a type, with its counterpart for dealing them. */
const COUNTERPARTS = [
  ["useless", "uselessRatio"],
  ["dominant", "dominantRatio"],
  ["strong", "strongRatio"],
  ["weak", "weakRatio"],
  ["dominant", "dominantWorth"],
  ["strong", "strongWorth"],
] as const;

export type GivenLimits = Partial<Thresholds & WorthLimits>;

/**
 * The limits that were set and would count for no table, each with what to say. `areDealt` has an entry for each table,
 * and `named` writes a key as the user would.
 */
export function misplacedLimits(
  given: GivenLimits,
  areDealt: readonly boolean[],
  named: (key: string) => string,
): { key: string; message: string }[] {
  const [first] = areDealt;
  if (areDealt.some((isDealt) => isDealt !== first)) return [];
  const pairs = first ? COUNTERPARTS.slice(0, 4) : COUNTERPARTS.map(([forbidding, dealing]) => [dealing, forbidding]);
  const why = first
    ? "this table's types are dealt, and judged by fair cost ÷ cost, not in Elo or score"
    : "this is for types that are dealt, and these are judged by forbidding each";
  return pairs.flatMap(([key, instead]) =>
    given[key as keyof GivenLimits] === undefined ? [] : { key, message: `${why}; use ${named(instead)}` },
  );
}

const flagOf = (key: string): string => `--${kebabCase(key)}`;

function parsed<Shape extends z.ZodRawShape>(shape: Shape, given: GivenLimits): z.output<z.ZodObject<Shape>> {
  const own = Object.entries(given).filter(([key]) => key in shape);
  const { value, problems } = validate(z.object(shape), Object.fromEntries(own));
  if (value) return value;
  throw new InputError(problems.map(({ path, message }) => `the threshold ${path.join(".")}: ${message}`).join("\n"));
}

/** Those of `balance`, from its options. `flags` are the ones that were given. */
export function limitsOf(
  options: GivenLimits,
  areDealt: readonly boolean[],
): { thresholds: Thresholds; limits: WorthLimits; flags: GivenLimits } {
  const keys = [...Object.keys(balanceThresholds), "seatBias", ...Object.keys(worthLimits)] as (keyof GivenLimits)[];
  const flags = Object.fromEntries(keys.map((key) => [key, options[key]]));
  const misplaced = misplacedLimits(flags, areDealt, flagOf);
  if (misplaced.length > 0)
    throw new InputError(misplaced.map(({ key, message }) => `${flagOf(key)}: ${message}`).join("\n"));
  return {
    thresholds: parsed({ ...balanceThresholds, seatBias: z.number().min(0).max(0.5).default(0.05) }, flags),
    limits: parsed(worthLimits, flags),
    flags,
  };
}
