import { isDeepStrictEqual } from "util";
import type { ZodType } from "zod";
import type { Game, Problem } from "../contract/game.js";
import { nameTrouble } from "../contract/names.js";
import { builtInGames } from "../games/registry.js";
import { type AgentSpec, COMMON_KEYS, commonAgentSchema, optionsOf } from "../match/spec.js";
import { type Catalog, optionsSchemaOf } from "../plugins/catalog.js";
import { isObject, type JsonObject, member, type Path, valueAt } from "../util/json.js";
import { isModule } from "../util/paths.js";
import { quoted, suggestion } from "../util/text.js";
import { caught } from "./caught.js";
import { withValue } from "./dotted.js";
import type { Sheets } from "./read/sheets.js";
import { randomOpeningSchema } from "./schema/config.js";
import { below, type Checked, validate } from "./schema/validate.js";
import type { Settings } from "./settings.js";

/** Checks and changes the rules and agents of one game. */
export class Resolver {
  constructor(
    readonly game: Game,
    private readonly catalog: Catalog,
    private readonly sheets: Sheets,
  ) {}

  /** A copy of a config with one value changed. */
  async change(config: JsonObject, path: Path, value: unknown): Promise<JsonObject> {
    const [section, name] = path;
    if (section === "rules" && path.length > 2) {
      const rules = await this.sheets.inlined(this.game, config.rules);
      return withValue({ ...config, rules }, path, value, { rules: this.game.rules.safeParse({}).data }) as JsonObject;
    }
    if (section !== "agents" || path.length < 3) return withValue(config, path, value) as JsonObject;
    const owner = path.slice(0, -1);
    const oldType = valueAt(config, path);
    // As under `extends`, an agent whose type changes starts afresh.
    if (
      path.at(-1) === "type" &&
      typeof oldType === "string" &&
      oldType !== value &&
      (await this.isAgent(config, owner))
    ) {
      return withValue(config, owner, { type: value }) as JsonObject;
    }
    const defaults = await this.defaultsOf(valueAt(config, ["agents", name]));
    return withValue(config, path, value, { agents: { [name]: defaults } }) as JsonObject;
  }

  private async isAgent(config: JsonObject, path: Path): Promise<boolean> {
    if (path.length === 2) return true;
    const type = await this.catalog
      .agentKind(this.game, String(valueAt(config, [...path.slice(0, -1), "type"])))
      .catch(() => undefined);
    return type?.nested?.includes(String(path.at(-1))) ?? false;
  }

  /** An agent with all that it leaves out filled in, as far as that can be told. */
  private async defaultsOf(agent: unknown): Promise<unknown> {
    return (await this.agent(agent)).value ?? (await this.agent({ type: member(agent, "type") })).value;
  }

  /** Whatever is the same object as in `known` is taken as checked. */
  async resolve(config: JsonObject, known?: Settings): Promise<Checked<Settings>> {
    const sameRules = config.rules === known?.rules && known !== undefined;
    const rules = sameRules ? { value: known.rules, problems: [] } : await this.rules(config.rules);
    const opening = validate(randomOpeningSchema, config.randomOpening);
    const problems = [...below(["rules"], rules.problems), ...below(["randomOpening"], opening.problems)];
    const agents: [string, AgentSpec][] = [];
    for (const [name, input] of Object.entries(isObject(config.agents) ? config.agents : {})) {
      const same = input === member(known?.agents, name);
      const agent = same ? { value: input as AgentSpec, problems: [] } : await this.agent(input);
      const trouble = nameTrouble(name);
      if (trouble) agent.problems.push({ path: [], message: trouble });
      if (agent.value && rules.value && !(same && sameRules))
        agent.problems.push(...(await this.review(agent.value, rules.value)));
      if (agent.value) agents.push([name, agent.value]);
      problems.push(...below(["agents", name], agent.problems));
    }
    if (!rules.value || opening.value === undefined || problems.some(({ warning }) => !warning))
      return { value: undefined, problems };
    return {
      value: { rules: rules.value, agents: Object.fromEntries(agents), randomOpening: opening.value },
      problems,
    };
  }

  private rules(input: unknown = {}): Promise<Checked<JsonObject>> {
    return caught([], async () => {
      const { game } = this;
      const checked = checkedAsData(game.rules, await this.sheets.inlined(game, input), !builtInGames.has(game.name));
      if (checked.value && game.review) checked.problems.push(...game.review(game.rules.parse(checked.value)));
      return checked;
    });
  }

  private async agent(input: unknown): Promise<Checked<AgentSpec>> {
    if (typeof input === "string") {
      return {
        value: undefined,
        problems: [{ path: [], message: `expected an object, such as { "type": ${quoted(input)} }` }],
      };
    }
    const common = validate(commonAgentSchema, input);
    const name = member(input, "type");
    if (typeof name !== "string") return { value: undefined, problems: common.problems };
    return caught(["type"], async () => {
      const type = await this.catalog.agentKind(this.game, name);
      const own = checkedAsData(optionsSchemaOf(type), optionsOf(input as JsonObject), isModule(name), COMMON_KEYS);
      const problems = [...common.problems, ...own.problems];
      const options = { ...own.value };
      for (const key of type.nested ?? []) {
        const nested = await this.agent(member(own.value ?? input, key) ?? { type: "random" });
        options[key] = nested.value;
        problems.push(...below([key], nested.problems));
      }
      if (!common.value || problems.length > 0) return { value: undefined, problems };
      const { mistakeRate, without } = common.value;
      return { value: { type: name, ...options, mistakeRate, without }, problems };
    });
  }

  /** What is wrong with a valid agent under these valid rules. */
  private async review(agent: AgentSpec, written: JsonObject): Promise<Problem[]> {
    const { problems } = await caught([], async () => {
      const { game } = this;
      const type = await this.catalog.agentKind(game, agent.type);
      const rules = builtInGames.has(game.name) ? written : game.rules.parse(written);
      const options = isModule(agent.type) ? optionsSchemaOf(type).parse(optionsOf(agent)) : agent;
      const found = [...(type.review?.(options, rules) ?? [])];
      agent.without?.forEach((feature, i) => {
        const features = game.features?.(rules) ?? [];
        if (features.includes(feature)) return;
        found.push({
          path: ["without", i],
          message: `unknown feature ${quoted(feature)}; ${suggestion(feature, features)}`,
        });
      });
      for (const key of type.nested ?? [])
        found.push(...below([key], await this.review(agent[key] as AgentSpec, written)));
      return { value: undefined, problems: found };
    });
    return problems;
  }
}

/**
 * Settings travel as JSON and are parsed again where the games are played. So where a plug-in's schema
 * transforms its input into something else, the input is kept.
 */
function checkedAsData(schema: ZodType, input: unknown, foreign: boolean, alsoKnown?: string[]): Checked<JsonObject> {
  const checked = validate(schema, input, alsoKnown) as Checked<JsonObject>;
  if (!foreign || checked.value === undefined) return checked;
  try {
    const data: unknown = JSON.parse(JSON.stringify(checked.value));
    if (isObject(data) && isDeepStrictEqual(schema.safeParse(data).data, checked.value))
      return { ...checked, value: data };
  } catch {
    // Not even JSON.
  }
  return { ...checked, value: input as JsonObject };
}
