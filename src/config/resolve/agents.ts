import { existsSync } from "node:fs";
import { resolve, dirname } from "node:path";
import { asTurn } from "../../agents/script.js";
import { InputError } from "../../contract/errors.js";
import { equipped, type Game, type Problem } from "../../contract/game.js";
import { builtInGames, parsedRules, agentKindsOf } from "../../games/registry.js";
import type { AgentKind } from "../../match/agent-kind.js";
import { isOutside, commandKey, type CommandSpec, commandSchema } from "../../match/outside.js";
import { type AgentSpec, COMMON_KEYS, commonAgentSchema, declares, partsOf, YIELDING_KEYS } from "../../match/spec.js";
import { Catalog, optionsSchemaOf } from "../../plugins/catalog.js";
import { commitOf, pinned, pathAt } from "../../plugins/commits.js";
import { packagePath } from "../../plugins/find.js";
import { isObject, type JsonObject, member } from "../../util/json.js";
import { isModule, relativePath, resolvePath } from "../../util/paths.js";
import { quoted, suggestion } from "../../util/text.js";
import { caught } from "../caught.js";
import { merged } from "../merge.js";
import { mapFiles, rebased } from "../named-files.js";
import { Source } from "../read/source.js";
import { checkLoadout } from "../schema/loadout.js";
import { below, type Checked, validate } from "../schema/validate.js";
import { checkedAsData } from "./as-data.js";

/** Checks the agents of one game. `all` are a config's agents, which others may be `like`. */
export class AgentResolver {
  /** What was chosen for the user on the way. */
  readonly notices = new Set<string>();
  /** Of the resolved agents that lean on others: how they were written. */
  private readonly origins = new WeakMap<AgentSpec, unknown>();

  constructor(
    private readonly game: Game,
    private readonly catalog: Catalog,
    private readonly source: Source,
  ) {}

  asWritten(agent: AgentSpec): unknown {
    return this.origins.get(agent) ?? agent;
  }

  kindOf(type: unknown): Promise<AgentKind | undefined> {
    return this.catalog.agentKind(this.game, String(type)).catch(() => undefined);
  }

  async resolve(input: unknown, all: JsonObject = {}): Promise<Checked<AgentSpec>> {
    // A game in another process has its own idea of an agent.
    if (isOutside(this.game)) return { value: input as AgentSpec, problems: [] };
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

  /** The commit that an agent's `ref` names, unless that is an option of its own. */
  private async commitIn(written: unknown, all: JsonObject): Promise<string | undefined> {
    const ref = member(written, "ref");
    if (ref === undefined) return undefined;
    const type = member(await this.unfolded(written, all, []).catch(() => written), "type");
    if (declares((await this.kindOf(type)) ?? {}, "ref")) return undefined;
    if (typeof ref !== "string")
      throw new InputError(`expected the name of a git commit, such as "origin/main", found ${quoted(ref)}`);
    return commitOf(this.source.folder, ref);
  }

  /** An agent of a commit, and those that it may be like there. Their modules are pinned to it. */
  private async atCommit(written: JsonObject, all: JsonObject, commit: string): Promise<[JsonObject, JsonObject]> {
    const pin = (agents: unknown): JsonObject =>
      mapFiles(agents, (file) => (/\.[cm]?[jt]s$/i.test(file) ? pinned(file, commit) : file), ["agents"]) as JsonObject;
    const own = { ...pin(written), ref: commit };
    if (written.like === undefined) return [own, all];
    // A config that is newer than the commit may extend one that isn't.
    const file = this.source.names
      .map((name) => pathAt(commit, this.source.folder, resolve(name)))
      .findLast(existsSync);
    if (!file)
      throw new InputError(
        `the commit ${commit.slice(0, 10)} has no ${this.source.name}, from which "like" would take the agent`,
      );
    const old = await Source.read(file);
    const { agents = {} } = rebased(old.value, old.folder, dirname(pathAt(commit, this.source.folder, "any")));
    return [own, pin(agents)];
  }

  /** Makes the command and the files of an agent a part of the run. */
  private async include(agent: AgentSpec, kind: AgentKind): Promise<void> {
    if (agent.type === "process")
      return void (await this.catalog.include(
        commandKey(agent as AgentSpec & CommandSpec),
        agent as AgentSpec & CommandSpec,
      ));
    if (agent.files === undefined || declares(kind, "files")) return;
    const files = commandSchema.shape.files.safeParse(agent.files).data;
    if (!files) throw new InputError(`expected a list of paths, found ${quoted(agent.files)}`);
    for (const file of files) {
      const path = relativePath(
        this.source.folder,
        resolvePath(resolvePath(this.source.folder, String(agent.$folder ?? ".")), file),
      );
      await this.catalog.include(
        typeof agent.ref === "string" && !declares(kind, "ref") ? pinned(path, agent.ref) : path,
        "file",
      );
    }
  }

  private async checked(
    asGiven: unknown,
    present: JsonObject,
    before: readonly string[],
    leanedOn: string[],
  ): Promise<Checked<AgentSpec>> {
    if (typeof asGiven === "string")
      return {
        value: undefined,
        problems: [{ path: [], message: `expected an object, such as { "type": ${quoted(asGiven)} }` }],
      };
    const dated = await caught(["ref"], async () => {
      const commit = await this.commitIn(asGiven, present);
      return {
        value: commit ? await this.atCommit(asGiven as JsonObject, present, commit) : ([asGiven, present] as const),
        problems: [],
      };
    });
    if (!dated.value) return { value: undefined, problems: dated.problems };
    const [written, all] = dated.value;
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
    const named = member(input, "type");
    if (typeof named !== "string") return { value: undefined, problems: common.problems };
    const type = (!agentKindsOf(this.game).has(named) && (await packagePath(this.source.folder, named))) || named;
    return caught(["type"], async () => {
      const kind = await this.catalog.agentKind(this.game, type);
      const { options: given } = partsOf(input, kind);
      const own = checkedAsData(optionsSchemaOf(kind), given, isModule(type), [
        ...COMMON_KEYS,
        ...YIELDING_KEYS,
        "like",
      ]);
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
        if (nested.value?.type === "process")
          nested.problems.push({ path: [], message: `a process can't serve as a ${key}, which must answer at once` });
        problems.push(...below([key], nested.problems));
      }
      if (!common.value || problems.length > 0) return { value: undefined, problems };
      const { mistakeRate, without } = common.value;
      const ours = Object.entries(input).filter(
        ([key]) => (key === "$folder" || YIELDING_KEYS.includes(key)) && !(key in given),
      );
      const value = { type, ...options, mistakeRate, without, ...Object.fromEntries(ours) };
      const included = await caught(["files"], async () => ({ value: await this.include(value, kind), problems: [] }));
      return included.problems.length > 0 ? { value: undefined, problems: included.problems } : { value, problems };
    });
  }

  /** A script that names a record gets that record's turns. */
  private async withTurns(agent: unknown): Promise<unknown> {
    if (!isObject(agent) || agent.type !== "script" || typeof agent.turns !== "string") return agent;
    const { seat, game, ...rest } = agent;
    const turns = await (
      await import("./recorded.js")
    ).turnsIn(this.source.folder, agent.turns, this.game, this.catalog, { seat, game }, (notice) =>
      this.notices.add(notice),
    );
    return { ...rest, turns: turns.map(asTurn) };
  }

  /** What is wrong with a valid agent under these valid rules. `held` is the loadout of the agent that holds it. */
  async review(agent: AgentSpec, resolved: JsonObject, held?: unknown): Promise<Problem[]> {
    if (isOutside(this.game)) return [];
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
