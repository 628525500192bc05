import { basename } from "node:path";
import type { Plan } from "../config/plan.js";
import { jsonSchemaOf } from "../config/schema/for-editors.js";
import { SheetFile } from "../config/write/sheet-file.js";
import { isPlayedWhole } from "../contract/game.js";
import { isLanes } from "../games/lanes/game.js";
import { usesStat } from "../games/lanes/rules/schema.js";
import { editor } from "../games/lanes/tools/editor.js";
import { PORTABLE_TYPES } from "../games/lanes/tools/export.js";
import { agentKindsOf, parsedRules, sheetsOf } from "../games/registry.js";
import { commonAgentSchema } from "../match/spec.js";
import { capitalised, pathInWords } from "../output/words.js";
import { optionsSchemaOf } from "../plugins/catalog.js";
import { isObject, member, type JsonObject, valueAt } from "../util/json.js";
import type { Field, AgentView, UnitsView } from "./protocol.js";

/** Only numbers, switches and lists of words: a free text might name a file or a module. */
function fieldsIn(schema: unknown, value: unknown, path: readonly string[], own = path.length): Field[] {
  const { properties, anyOf, description: help } = (schema ?? {}) as JsonObject;
  if (isObject(properties))
    return Object.entries(properties).flatMap(([key, part]) => fieldsIn(part, member(value, key), [...path, key], own));
  const { type, enum: words, minimum, maximum } = (member(anyOf, 0) ?? schema ?? {}) as JsonObject;
  const label = capitalised(pathInWords(["rules", ...path.slice(own)].join(".")));
  const common = { path, label, help: help as string | undefined, value: value as Field["value"] };
  if (typeof value === "object") return [];
  if (Array.isArray(words) && words.every((word) => typeof word === "string"))
    return [{ ...common, value: common.value ?? words[0], kind: "choice", choices: words.map((word) => [word, word]) }];
  if (type === "boolean") return [{ ...common, kind: "flag" }];
  return type === "number" || type === "integer"
    ? [{ ...common, kind: "number", min: minimum as number, max: maximum as number, isWhole: type === "integer" }]
    : [];
}

export function ruleFields({ game, config }: Plan): Field[] {
  const { questions = [], givenRules } = game.design ?? {};
  return fieldsIn(jsonSchemaOf(game.rules), config.rules, ["rules"]).map((field) => {
    const asked = questions.find(({ rule }) => rule === field.path[1]);
    const origin = givenRules && (givenRules.includes(field.path[1]) ? "given" : "assumed");
    if (!asked) return { ...field, origin };
    const choices = asked.answers && Object.entries(asked.answers);
    return { ...field, origin, label: asked.question, help: undefined, isQuestion: true, choices };
  });
}

export async function agentViews({ game, config, catalog }: Plan): Promise<AgentView[]> {
  return Promise.all(
    Object.entries(config.agents).map(async ([name, spec]) => {
      if (isPlayedWhole(game)) return { name, type: "", fields: [], isPortable: false };
      const schemas = [optionsSchemaOf(await catalog.agentKind(game, spec.type)), commonAgentSchema];
      return {
        name,
        type: spec.type,
        fields: schemas.flatMap((schema) => fieldsIn(jsonSchemaOf(schema), spec, ["agents", name])),
        playbook: spec.type === editor.type ? editor.playbook(spec, Number(config.rules.lanes)) : undefined,
        isPortable: isLanes(game) && PORTABLE_TYPES.includes(spec.type),
      };
    }),
  );
}

/** So many columns of factors are shown. */
const MOST_FACTORS = 24;

export function unitsView(plan: Plan, sheet: SheetFile | undefined): UnitsView | undefined {
  const { rules } = plan.config;
  if (!sheetsOf(plan.game)) return undefined;
  const units = rules.units as Record<string, JsonObject>;
  const names = Object.keys(units);
  const own = new Set(
    Object.values(units).flatMap((unit) => Object.keys(unit).filter((stat) => typeof unit[stat] === "number")),
  );
  const stats = [
    ...[...own].filter((stat) => plan.game.units ?? usesStat(rules, stat)).map((stat) => [stat]),
    ...(isLanes(plan.game) ? names : [])
      .filter((enemy) => !sheet || names.slice(0, MOST_FACTORS).some((name) => sheet.has([name, "against", enemy])))
      .slice(0, MOST_FACTORS)
      .map((enemy) => ["against", enemy]),
  ];
  const cellOf = (name: string, stat: string[]): number | null =>
    sheet?.has([name, ...stat]) === false
      ? null
      : ((valueAt(units[name], stat) as number | undefined) ?? (stat.length > 1 ? 1 : null));
  return {
    names,
    stats,
    cells: names.map((name) => stats.map((stat) => cellOf(name, stat))),
    duels: plan.game.unitTypes?.duels?.(parsedRules(plan.game, rules)) ?? [],
    sheet: sheet && basename(sheet.name.file),
  };
}

/** The built-in types that need nothing but their name. */
export const plainTypes = ({ game }: Plan): string[] =>
  isPlayedWhole(game) ? [] : [...agentKindsOf(game).keys()].filter((type) => type !== "process" && type !== "script");
