import { isDeepStrictEqual } from "node:util";
import { type Change, changed } from "../../config/changes.js";
import { parsePath, typeNamesIn } from "../../config/dotted.js";
import type { Plan } from "../../config/plan.js";
import { MOST_PARAMETERS, type ParameterConfig, type TuneConfig } from "../../config/schema/tune.js";
import { cellOf, stepped } from "../../config/variants.js";
import type { Cell } from "../../contract/table.js";
import { impliedOption } from "../../games/lanes/agents/procedures.js";
import { isLanes } from "../../games/lanes/game.js";
import { choiceShown } from "../../match/arguments.js";
import type { Dimension } from "../../stats/optimiser/space.js";
import { member, valueAt } from "../../util/json.js";

/** A value of the config that is tuned, and its dimension in the optimiser's space. */
export interface Parameter extends Dimension {
  readonly dotted: string;
  /** What the config has now, if anything. */
  readonly start: unknown;
  valueAt(coordinate: number): unknown;
  /** One of its values, as tables and findings have it. */
  shown(value: unknown): Cell;
  /** Nothing for a value that it can't take. */
  coordinateOf(value: unknown): number | undefined;
}

type Range = Exclude<ParameterConfig, unknown[]>;
type Scale = Omit<Parameter, "dotted" | "start" | "shown">;

export const changeOf = (dotted: string, value: unknown): Change => ({
  dotted,
  value,
  origin: ["tune", "parameters", dotted],
});

export async function parameterOf(plan: Plan, dotted: string, config: ParameterConfig): Promise<Parameter> {
  const shown = (value: unknown): Cell => cellOf(choiceShown(dotted, value, [config].flat()));
  const start = startOf(plan, dotted);
  if (Array.isArray(config)) return { dotted, shown, start, ...listed(config) };
  const whole = { min: Math.ceil(config.min), max: Math.floor(config.max), step: 1 };
  const isWhole = config.step === undefined && (await mustBeWhole(plan, dotted, config));
  return { dotted, shown, start, ...ranged(isWhole ? { ...config, ...whole } : config) };
}

/** Only the schema knows, so it is given fractions and whole numbers from all over the range. */
async function mustBeWhole({ resolver, config }: Plan, dotted: string, { min, max }: Range): Promise<boolean> {
  const acceptsOne = async (values: readonly number[]): Promise<boolean> => {
    for (const value of values) if ((await changed(resolver, config, [changeOf(dotted, value)])).value) return true;
    return false;
  };
  const samples = Array.from({ length: 8 }, (_, i) => min + ((max - min) * (i + 0.5)) / 8);
  const fractions = samples.map((sample) => (Number.isInteger(sample) ? sample + 0.5 : sample));
  return !(await acceptsOne(fractions)) && acceptsOne([min, max, ...samples].map(Math.round));
}

function startOf({ config, game }: Plan, dotted: string): unknown {
  try {
    const path = parsePath(dotted, typeNamesIn(config.rules));
    return (
      valueAt(config, path) ??
      (path[0] === "agents" && isLanes(game) ? impliedOption(config.agents[path[1]], path.slice(2)) : undefined)
    );
  } catch {
    // Setting it will say what is wrong with the path, and where.
    return undefined;
  }
}

function listed(values: readonly unknown[]): Scale {
  const indexIn = (list: readonly unknown[], value: unknown): number =>
    list.findIndex((other) => isDeepStrictEqual(other, value));
  if (!values.every((value) => typeof value === "number")) {
    const coordinateOf = (value: unknown): number | undefined =>
      indexIn(values, value) < 0 ? undefined : indexIn(values, value);
    return { choices: values.length, snap: (index) => index, valueAt: (index) => values[index], coordinateOf };
  }
  const sorted = values.toSorted((a, b) => a - b);
  const level = (coordinate: number): number => Math.min(sorted.length - 1, Math.floor(coordinate * sorted.length));
  return {
    snap: (coordinate) => (level(coordinate) + 0.5) / sorted.length,
    valueAt: (coordinate) => sorted[level(coordinate)],
    coordinateOf: (value) => (indexIn(sorted, value) < 0 ? undefined : (indexIn(sorted, value) + 0.5) / sorted.length),
  };
}

function ranged({ min, max, step, log }: Range): Scale {
  const scale = log ? Math.log : Number;
  const unscale = log ? Math.exp : Number;
  // Half a step more at each end gives the first and the last value their full share.
  const pad = step && !log ? step / 2 : 0;
  const low = scale(min - pad);
  const high = scale(max + pad);
  // No finer than a designer would write it.
  const grain = 10 ** Math.floor(Math.log10((max - min) / 200));
  const valueAt = (coordinate: number): number => {
    const exact = unscale(low + coordinate * (high - low));
    if (step) {
      const last = Math.floor((max - min) / step + 1e-9);
      return stepped(min, Math.max(0, Math.min(last, Math.round((exact - min) / step))), step);
    }
    const round = log ? Number(exact.toPrecision(3)) : stepped(0, Math.round(exact / grain), grain);
    return Math.max(min, Math.min(max, round));
  };
  const place = (value: number): number => (scale(value) - low) / (high - low || 1);
  return {
    valueAt,
    snap: (coordinate) => place(valueAt(coordinate)),
    coordinateOf: (value) => (typeof value === "number" && value >= min && value <= max ? place(value) : undefined),
  };
}

/** With each `*` replaced by every key that the config has there. A path that is written out wins over one with `*`. */
export function everyPath({ config, source }: Plan, parameters: TuneConfig["parameters"]): [string, ParameterConfig][] {
  const expand = (value: unknown, [key, ...rest]: string[]): string[][] => {
    if (key === undefined) return [[]];
    const keys = key !== "*" ? [key] : typeof value === "object" ? Object.keys(value ?? {}) : [];
    return keys.flatMap((each) => expand(member(value, each), rest).map((path) => [each, ...path]));
  };
  // Setting a path that is none will say what is wrong with it, and where.
  const dottedNames = typeNamesIn(config.rules).filter((name) => name.includes("."));
  const keysOf = (pattern: string): string[] =>
    dottedNames.some((name) => pattern.includes(name)) ? parsePath(pattern, dottedNames) : pattern.split(".");
  const refuse = (message: string, ...keys: string[]): void =>
    source.refuse([{ path: ["tune", "parameters", ...keys], message }]);
  const all = Object.entries(parameters).flatMap(([pattern, range]) => {
    const paths = expand(config, keysOf(pattern)).map((path) => path.join("."));
    if (paths.length === 0) refuse("the config has nothing in the place of its *", pattern);
    return paths.filter((path) => path === pattern || !(path in parameters)).map((path) => [path, range] as const);
  });
  const once = [...new Map(all)];
  if (once.length > MOST_PARAMETERS)
    refuse(`these are ${once.length} parameters, more than the limit of ${MOST_PARAMETERS}`);
  return once;
}
