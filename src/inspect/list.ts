import type { ZodType } from "zod";
import { jsonSchemaOf } from "../config/schema/for-editors.js";
import { agentKindsOf, builtInGames } from "../games/registry.js";
import { commonAgentSchema } from "../match/spec.js";
import { optionsSchemaOf } from "../plugins/catalog.js";
import { isObject, member } from "../util/json.js";

interface Option {
  readonly name: string;
  readonly default?: unknown;
  readonly values?: readonly unknown[];
  readonly description?: string;
}

interface Described {
  readonly name: string;
  readonly description?: string;
}

interface Listing {
  readonly games: readonly (Described & {
    readonly rules: Option[];
    readonly metrics: readonly string[];
    readonly features: readonly string[];
    readonly agents: readonly (Described & { readonly options: Option[] })[];
  })[];
  readonly everyAgent: Option[];
}

function optionsIn(json: unknown, defaults: unknown, prefix = ""): Option[] {
  const properties = member(json, "properties");
  return Object.entries(isObject(properties) ? properties : {}).flatMap(([key, property]) => {
    const inner = optionsIn(property, member(defaults, key), `${prefix}${key}.`);
    if (inner.length > 0) return inner;
    const { enum: values, description } = property as { enum?: unknown[]; description?: string };
    return { name: prefix + key, default: member(defaults, key), values, description };
  });
}

const optionsOf = (schema: ZodType, input: object = {}): Option[] =>
  optionsIn(jsonSchemaOf(schema), schema.safeParse(input).data);

/** The built-in games and agents, as their schemas describe them. */
export function listing(): Listing {
  const games = [...builtInGames.values()].map((game) => ({
    name: game.name,
    description: game.description,
    rules: optionsOf(game.rules),
    metrics: game.metrics,
    features: game.features?.(game.rules.parse({})) ?? [],
    agents: [...agentKindsOf(game)].map(([name, type]) => ({
      name,
      description: type.description,
      options: optionsOf(optionsSchemaOf(type)),
    })),
  }));
  return { games, everyAgent: optionsOf(commonAgentSchema, { type: "" }).filter(({ name }) => name !== "type") };
}

export function drawListing({ games, everyAgent }: Listing): string {
  const option =
    (indent: string) =>
    ({ name, default: value, values, description = "" }: Option): string => {
      const json = JSON.stringify(value) ?? "";
      const shown = json.length > 30 && isObject(value) ? Object.keys(value).join(", ") : json;
      const choices = values ? ` One of: ${values.join(", ")}.` : "";
      return `${`${indent}${name}`.padEnd(28)}${shown.padEnd(15)} ${description}${choices}`.trimEnd();
    };
  const blocks = games.map((game) => [
    `${game.name}: ${game.description}`,
    "  rules, with their defaults:",
    ...game.rules.map(option("    ")),
    `  metrics: ${game.metrics.join(", ")}`,
    `  features: ${game.features.join(", ")}`,
    "  agents:",
    ...game.agents.flatMap((agent) => [
      `    ${agent.name}: ${agent.description}`,
      ...agent.options.map(option("      ")),
    ]),
  ]);
  return [...blocks, ["Every agent also takes:", ...everyAgent.map(option("    "))]]
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
