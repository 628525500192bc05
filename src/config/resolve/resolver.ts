import { type Game, isPlayedWhole } from "../../contract/game.js";
import { nameTrouble } from "../../contract/names.js";
import type { AgentSpec } from "../../match/spec.js";
import { Catalog } from "../../plugins/catalog.js";
import { isObject, type JsonObject, mapValues, member, type Path, valueAt } from "../../util/json.js";
import { withValue } from "../dotted.js";
import { Sheets } from "../read/sheets.js";
import { Source } from "../read/source.js";
import { randomOpeningSchema } from "../schema/config.js";
import { below, type Checked, validate } from "../schema/validate.js";
import type { Settings } from "../settings.js";
import { AgentResolver } from "./agents.js";
import { RuleResolver } from "./rules.js";

/** Checks and changes the rules and agents of one game. */
export class Resolver {
  readonly rules: RuleResolver;
  readonly agents: AgentResolver;

  constructor(
    readonly game: Game,
    catalog: Catalog,
    sheets: Sheets,
    source: Source,
  ) {
    this.rules = new RuleResolver(game, catalog, sheets);
    this.agents = new AgentResolver(game, catalog, source);
  }

  /** Settings to be changed further: an agent that is `like` another must follow it, and a sheet has more columns. */
  asWritten({ rules, agents, randomOpening }: Settings): JsonObject {
    return {
      rules: this.rules.asWritten(rules),
      agents: mapValues(agents, (agent) => this.agents.asWritten(agent)),
      randomOpening,
    };
  }

  /** A copy of a config with one value changed. */
  async change(config: JsonObject, path: Path, value: unknown): Promise<JsonObject> {
    const [section, name] = path;
    if (section === "rules" && path.length > 2) {
      const rules = await this.rules.opened(config.rules, path.slice(1));
      return withValue({ ...config, rules }, path, value, { rules: this.game.rules.safeParse({}).data }) as JsonObject;
    }
    if (section !== "agents" || path.length < 3) return withValue(config, path, value) as JsonObject;
    const owner = path.slice(0, -1);
    const oldType = valueAt(config, path);
    // As under `extends`, an agent whose type changes starts afresh.
    const changesType = path.at(-1) === "type" && typeof oldType === "string" && oldType !== value;
    if (changesType && (await this.isAgent(config, owner)))
      return withValue(config, owner, { type: value }) as JsonObject;
    const agent = valueAt(config, ["agents", name]);
    // An agent that is `like` another inherits its values later, so it needs defaults only to change an item of a list.
    const inherits = member(agent, "type") === undefined && !path.some((key) => /^\d+$/.test(String(key)));
    const defaults = inherits ? undefined : await this.defaultsOf(agent, config.agents as JsonObject);
    return withValue(config, path, value, { agents: { [name]: defaults } }) as JsonObject;
  }

  private async isAgent(config: JsonObject, path: Path): Promise<boolean> {
    if (isPlayedWhole(this.game)) return false;
    if (path.length === 2) return true;
    const kind = await this.agents.kindOf(valueAt(config, [...path.slice(0, -1), "type"]));
    return kind?.nested?.includes(String(path.at(-1))) ?? false;
  }

  /** An agent with all that it leaves out filled in, as far as that can be told. */
  private async defaultsOf(agent: unknown, all: JsonObject): Promise<unknown> {
    return (
      (await this.agents.resolve(agent, all)).value ??
      (await this.agents.resolve({ type: member(agent, "type") })).value
    );
  }

  /** Whatever is the same object as in `known` is taken as checked. */
  async resolve(config: JsonObject, known?: Settings): Promise<Checked<Settings>> {
    const sameRules =
      known !== undefined && [known.rules, this.rules.asWritten(known.rules)].includes(config.rules as JsonObject);
    const rules = sameRules ? { value: known.rules, problems: [] } : await this.rules.resolve(config.rules);
    const opening = validate(randomOpeningSchema, config.randomOpening);
    const problems = [...below(["rules"], rules.problems), ...below(["randomOpening"], opening.problems)];
    const agents: [string, AgentSpec][] = [];
    for (const [name, input] of Object.entries(isObject(config.agents) ? config.agents : {})) {
      const same = input === member(known?.agents, name);
      const agent = same
        ? { value: input as AgentSpec, problems: [] }
        : await this.agents.resolve(input, config.agents as JsonObject);
      const trouble = nameTrouble(name);
      if (trouble) agent.problems.push({ path: [], message: trouble });
      if (agent.value && rules.value && !(same && sameRules))
        agent.problems.push(...(await this.agents.review(agent.value, rules.value)));
      if (agent.value !== undefined) agents.push([name, agent.value]);
      problems.push(...below(["agents", name], agent.problems));
    }
    if (!rules.value || opening.value === undefined || problems.some(({ warning }) => !warning)) return { problems };
    const value = { rules: rules.value, agents: Object.fromEntries(agents), randomOpening: opening.value };
    return { value, problems };
  }
}
