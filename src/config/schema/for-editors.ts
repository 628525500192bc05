import { z } from "zod";
import type { Game } from "../../contract/game.js";
import { isLanes } from "../../games/lanes/game.js";
import { agentKindsOf, builtInGames, sheetsOf } from "../../games/registry.js";
import type { AgentKind } from "../../match/agent-kind.js";
import { commonAgentSchema } from "../../match/spec.js";
import { optionsSchemaOf } from "../../plugins/catalog.js";
import { isObject, type JsonObject, mapValues, member } from "../../util/json.js";
import { sheetNameSchema } from "../read/sheet-name.js";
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
  const common = {
    ...(jsonSchemaOf(commonAgentSchema).properties as JsonObject),
    like: { type: "string", description: "Another agent of this config, from which it takes all that it doesn't say." },
    loadout: { description: "What belongs to this contestant, such as a deck or a handicap." },
    ref: { type: "string", description: "A git commit, from which the agent is taken." },
    build: {
      type: "array",
      items: { type: "string" },
      description: "A command that runs first in the commit of a ref.",
    },
    files: { type: "array", items: { type: "string" }, description: "Further files that count as its content." },
    $folder: { type: "string" },
    seat: { enum: [1, 2], description: "Whose moves a script takes from a record." },
    game: { description: "The number of the record that a script plays, in a file of several." },
  };

  const ofAgent = (game: Game, name: string, type: AgentKind): JsonObject => {
    const own = adopted(optionsSchemaOf(type), `${game.name}-${name}`);
    const turns = member(own.properties, "turns") && {
      turns: { anyOf: [member(own.properties, "turns"), { type: "string" }] },
    };
    const nested = Object.fromEntries(
      (type.nested ?? []).map((key) => [key, { $ref: `#/definitions/${game.name}-agent` }]),
    );
    return when("type", name, {
      ...own,
      properties: { ...common, ...(own.properties as JsonObject), ...(turns as object), ...nested },
    });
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
      member(sheetsOf(game), key)
        ? { anyOf: [rule, { type: "string" }, jsonSchemaOf(sheetNameSchema)] }
        : isLanes(game) && key === "battle"
          ? { anyOf: [rule, { type: "string" }, { required: ["type"] }] }
          : rule,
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
