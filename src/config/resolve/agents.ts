import { asTurn } from "../../agents/script.js";
import { InputError } from "../../contract/errors.js";
import { equipped, type Game, type Problem } from "../../contract/game.js";
import { builtInGames, parsedRules } from "../../games/registry.js";
import type { AgentKind } from "../../match/agent-kind.js";
import { type AgentSpec, COMMON_KEYS, commonAgentSchema, declares, partsOf } from "../../match/spec.js";
import { Catalog, optionsSchemaOf } from "../../plugins/catalog.js";
import { isObject, type JsonObject, member } from "../../util/json.js";
import { isModule } from "../../util/paths.js";
import { quoted, suggestion } from "../../util/text.js";
import { caught } from "../caught.js";
import { merged } from "../merge.js";
import { checkLoadout } from "../schema/loadout.js";
import { below, type Checked, validate } from "../schema/validate.js";
import { checkedAsData } from "./as-data.js";

/** Checks the agents of one game. `all` are a config's agents, which others may be `like`. */
export class AgentResolver {
  /** Of the resolved agents that lean on others: how they were written. */
  private readonly origins = new WeakMap<AgentSpec, unknown>();

  constructor(
    private readonly game: Game,
    private readonly catalog: Catalog,
    private readonly folder: string,
  ) {}

  asWritten(agent: AgentSpec): unknown {
    return this.origins.get(agent) ?? agent;
  }

  kindOf(type: unknown): Promise<AgentKind | undefined> {
    return this.catalog.agentKind(this.game, String(type)).catch(() => undefined);
  }

  async resolve(input: unknown, all: JsonObject = {}): Promise<Checked<AgentSpec>> {
    const leanedOn: string[] = [];
    const checked = await this.checked(input, all, [], leanedOn);
    if (checked.value && leanedOn.length > 0) this.origins.set(checked.value, input);
    return checked;
  }

  /** An agent with the one that it is like laid under it. `trail` has the names that led here. */
  private async unfolded(input: unknown, all: JsonObject, trail: string[]): Promise<unknown> {
    const like = member(input, "like");
    if (like === undefined || declares((await this.kindOf(member(input, "type"))) ?? {}, "like")) return input;
    if (typeof like !== "string" || !Object.hasOwn(all, like))
      throw new InputError(`unknown agent ${quoted(like)}; ${suggestion(String(like), Object.keys(all))}`);
    if (trail.includes(like)) throw new InputError(`a cycle: ${[...trail, like].join(" → ")}`);
    trail.push(like);
    return merged(await this.unfolded(all[like], all, trail), { ...(input as object), like: undefined }, [
      "agents",
      like,
    ]);
  }

  private async checked(
    written: unknown,
    all: JsonObject,
    before: readonly string[],
    leanedOn: string[],
  ): Promise<Checked<AgentSpec>> {
    if (typeof written === "string")
      return {
        value: undefined,
        problems: [{ path: [], message: `expected an object, such as { "type": ${quoted(written)} }` }],
      };
    const trail = [...before];
    const unfolded = await caught(["like"], async () => ({
      value: await this.unfolded(written, all, trail),
      problems: [],
    }));
    if (unfolded.problems.length > 0) return { value: undefined, problems: unfolded.problems };
    leanedOn.push(...trail);
    const recorded = await caught(["turns"], async () => ({
      value: await this.withTurns(unfolded.value),
      problems: [],
    }));
    if (recorded.problems.length > 0) return { value: undefined, problems: recorded.problems };

    const input = recorded.value as JsonObject;
    const common = validate(commonAgentSchema, input);
    const type = member(input, "type");
    if (typeof type !== "string") return { value: undefined, problems: common.problems };
    return caught(["type"], async () => {
      const kind = await this.catalog.agentKind(this.game, type);
      const { loadout, options: given } = partsOf(input, kind);
      const own = checkedAsData(optionsSchemaOf(kind), given, isModule(type), [...COMMON_KEYS, "like", "loadout"]);
      const problems = [...common.problems, ...own.problems];
      const options = { ...own.value };
      for (const key of kind.nested ?? []) {
        const inner = member(own.value ?? input, key) ?? { type: "random" };
        const named =
          typeof inner !== "string"
            ? inner
            : Object.hasOwn(all, inner) || !(await this.kindOf(inner))
              ? { like: inner }
              : { type: inner };
        const nested = await this.checked(named, all, trail, leanedOn);
        options[key] = nested.value;
        problems.push(...below([key], nested.problems));
      }
      if (!common.value || problems.length > 0) return { value: undefined, problems };
      const { mistakeRate, without } = common.value;
      return { value: { type, ...options, mistakeRate, without, ...(loadout !== undefined && { loadout }) }, problems };
    });
  }

  /** A script that names a record gets that record's turns. */
  private async withTurns(agent: unknown): Promise<unknown> {
    if (!isObject(agent) || agent.type !== "script" || typeof agent.turns !== "string") return agent;
    const { seat, ...rest } = agent;
    const turns = await (
      await import("./recorded.js")
    ).turnsIn(this.folder, agent.turns, this.game, this.catalog, seat);
    return { ...rest, turns: turns.map(asTurn) };
  }

  /** What is wrong with a valid agent under these valid rules. `held` is the loadout of the agent that holds it. */
  async review(agent: AgentSpec, resolved: JsonObject, held?: unknown): Promise<Problem[]> {
    const { problems } = await caught([], async () => {
      const rules = parsedRules(this.game, resolved);
      const parts = partsOf(agent, await this.catalog.agentKind(this.game, agent.type));
      const loadout =
        held === undefined ? checkLoadout(this.game, parts.loadout, rules) : { value: held, problems: [] };
      if (loadout.problems.length > 0) return { value: undefined, problems: below(["loadout"], loadout.problems) };
      const game = builtInGames.has(this.game.name) ? this.game : equipped(this.game, [loadout.value, loadout.value]);
      const kind = await this.catalog.agentKind(game, agent.type);
      const found = [
        ...(kind.review?.(isModule(agent.type) ? optionsSchemaOf(kind).parse(parts.options) : agent, rules) ?? []),
      ];
      agent.without?.forEach((feature, i) => {
        const features = game.features?.(rules) ?? [];
        if (!features.includes(feature))
          found.push({
            path: ["without", i],
            message: `unknown feature ${quoted(feature)}; ${suggestion(feature, features)}`,
          });
      });
      for (const key of kind.nested ?? [])
        found.push(...below([key], await this.review(agent[key] as AgentSpec, resolved, loadout.value)));
      return { value: undefined, problems: found };
    });
    return problems;
  }
}
