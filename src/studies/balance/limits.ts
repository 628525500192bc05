import { kebabCase } from "change-case";
import { z } from "zod";
import { balanceThresholds, lowWorthLimits, worthLimits } from "../../config/schema/gate.js";
import { validate } from "../../config/schema/validate.js";
import { InputError } from "../../contract/errors.js";
import type { Method } from "../worth/table.js";
import type { WorthLimits } from "../worth/verdicts.js";
import type { Thresholds } from "./features.js";

export type GivenLimits = Partial<Thresholds & WorthLimits>;

type Key = keyof GivenLimits;

/** For each way to judge types: why other limits don't count there, and those limits, each with the one to use instead. */
const MISPLACED: Readonly<Record<Method, readonly (readonly [why: string, instead: Partial<Record<Key, Key>>])[]>> = {
  forbidding: [
    [
      "this is for types that are dealt, and these are judged by forbidding each",
      {
        uselessRatio: "useless",
        dominantRatio: "dominant",
        strongRatio: "strong",
        weakRatio: "weak",
        dominantWorth: "dominant",
        strongWorth: "strong",
        weakWorth: "weak",
        uselessWorth: "useless",
      },
    ],
  ],
  armies: [
    [
      "this table's types are dealt, and judged by fair cost ÷ cost, not in Elo or score",
      { useless: "uselessRatio", dominant: "dominantRatio", strong: "strongRatio", weak: "weakRatio" },
    ],
    [
      "this is for types that have no fair cost, and these have one",
      { weakWorth: "weakRatio", uselessWorth: "uselessRatio" },
    ],
  ],
  decks: [
    [
      "this game's types are judged by their worth in a deck",
      {
        useless: "uselessWorth",
        dominant: "dominantWorth",
        strong: "strongWorth",
        weak: "weakWorth",
        uselessRatio: "uselessWorth",
        dominantRatio: "dominantWorth",
        strongRatio: "strongWorth",
        weakRatio: "weakWorth",
      },
    ],
  ],
};

/**
 * The limits that were set and would count for no table, each with what to say. `methods` has an entry for each table,
 * and `named` writes a key as the user would.
 */
export function misplacedLimits(
  given: GivenLimits,
  methods: readonly Method[],
  named: (key: string) => string,
): { key: string; message: string }[] {
  const [first, ...others] = [...new Set(methods)].map((method) =>
    MISPLACED[method].flatMap(([why, keys]) =>
      Object.entries(keys).map(([key, instead]) => ({ key, message: `${why}; use ${named(instead)}` })),
    ),
  );
  return first.filter(
    ({ key }) => given[key as Key] !== undefined && others.every((other) => other.some((each) => each.key === key)),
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
  methods: readonly Method[],
): { thresholds: Thresholds; limits: WorthLimits; flags: GivenLimits } {
  const keys = [
    ...Object.keys(balanceThresholds),
    "seatBias",
    ...Object.keys({ ...worthLimits, ...lowWorthLimits }),
  ] as Key[];
  const flags = Object.fromEntries(keys.map((key) => [key, options[key]]));
  const misplaced = misplacedLimits(flags, methods, flagOf);
  if (misplaced.length > 0)
    throw new InputError(misplaced.map(({ key, message }) => `${flagOf(key)}: ${message}`).join("\n"));
  return {
    thresholds: parsed({ ...balanceThresholds, seatBias: z.number().min(0).max(0.5).default(0.05) }, flags),
    limits: { ...parsed(worthLimits, flags), ...(methods.includes("decks") && parsed(lowWorthLimits, flags)) },
    flags,
  };
}
