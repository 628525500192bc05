import { z } from "zod";
import type { Game } from "../../contract/game.js";
import { agentKindsOf, builtInGames, toolsOf } from "../../games/registry.js";
import type { AgentKind } from "../../match/agent-kind.js";
import { commonAgentSchema } from "../../match/spec.js";
import { optionsSchemaOf } from "../../plugins/catalog.js";
import { isObject, type JsonObject, mapValues } from "../../util/json.js";
import { configSchema } from "./config.js";

export function jsonSchemaOf(schema: z.ZodType): JsonObject {
  const json: JsonObject = z.toJSONSchema(schema, { io: "input", target: "draft-7", unrepresentable: "any" });
  delete json.$schema;
  return json;
}

/** The schema of a config, for editors: the rules and agents on offer follow from `game` and `type`. */
export function configJsonSchema(): JsonObject {
  const definitions: JsonObject = {};
  /** Moves a schema's own definitions up into the shared ones. */
  const adopted = (schema: z.ZodType, prefix: string): JsonObject => {
    const text = JSON.stringify(jsonSchemaOf(schema)).replaceAll("#/definitions/", `#/definitions/${prefix}`);
    const { definitions: own = {}, ...rest } = JSON.parse(text) as JsonObject;
    for (const [name, definition] of Object.entries(own as JsonObject)) definitions[prefix + name] = definition;
    return rest;
  };
  const when = (key: string, value: string, then: JsonObject): JsonObject => ({
    if: { properties: { [key]: { const: value } }, required: [key] },
    then,
  });
  const common = jsonSchemaOf(commonAgentSchema).properties as JsonObject;

  const ofAgent = (game: Game, name: string, type: AgentKind): JsonObject => {
    const own = adopted(optionsSchemaOf(type), `${game.name}-${name}`);
    const nested = Object.fromEntries(
      (type.nested ?? []).map((key) => [key, { $ref: `#/definitions/${game.name}-agent` }]),
    );
    return when("type", name, { ...own, properties: { ...common, ...(own.properties as JsonObject), ...nested } });
  };
  const ofGame = (game: Game): JsonObject => {
    const types = [...agentKindsOf(game)];
    const type = { type: "string", examples: types.map(([name]) => name) };
    definitions[`${game.name}-agent`] = {
      properties: { ...common, type },
      allOf: types.map((entry) => ofAgent(game, ...entry)),
    };
    const rules = adopted(game.rules, game.name);
    const properties = mapValues(rules.properties as JsonObject, (rule, key) =>
      toolsOf(game).sheets?.[key] ? { anyOf: [rule, { type: "string" }] } : rule,
    );
    const agents = { additionalProperties: { $ref: `#/definitions/${game.name}-agent` } };
    return when("game", game.name, { properties: { rules: { ...rules, properties }, agents } });
  };

  const { required, ...top } = adopted(configSchema, "config");
  const game = { ...((top.properties as JsonObject).game as JsonObject), examples: [...builtInGames.keys()] };
  const allOf = [...[...builtInGames.values()].map(ofGame), { anyOf: [{ required }, { required: ["extends"] }] }];
  const properties = isObject(top.properties) ? { ...top.properties, game } : {};
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "A sparring config",
    allowComments: true,
    allowTrailingCommas: true,
    ...top,
    properties,
    allOf,
    definitions,
  };
}
