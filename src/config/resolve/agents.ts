import { asTurn } from "../../agents/script.js";
import { InputError } from "../../contract/errors.js";
import { equipped, type Game, type Problem, isPlayedWhole, stepped } from "../../contract/game.js";
import { builtInGames, parsedRules, agentKindsOf } from "../../games/registry.js";
import type { AgentKind } from "../../match/agent-kind.js";
import { commandKey, type CommandSpec, commandSchema } from "../../match/outside.js";
import {
  type AgentSpec,
  buildSchema,
  COMMON_KEYS,
  commonAgentSchema,
  isReserved,
  optionsOf,
  RESERVED_KEYS,
} from "../../match/spec.js";
import { Catalog, optionsSchemaOf } from "../../plugins/catalog.js";
import { packagePath } from "../../plugins/find.js";
import { checkoutOf, pinned } from "../../plugins/past/checkout.js";
import { commitOf } from "../../plugins/past/git.js";
import { type Checkout, inCheckout, oldPath } from "../../plugins/past/places.js";
import { isObject, type JsonObject, member } from "../../util/json.js";
import { isModule, relativePath, resolvePath } from "../../util/paths.js";
import { quoted, suggestion } from "../../util/text.js";
import { caught, placedAt } from "../caught.js";
import { merged } from "../merge.js";
import { Source } from "../read/source.js";
import { checkLoadout } from "../schema/loadout.js";
import { below, type Checked, validate, refused } from "../schema/validate.js";
import { checkedAsData } from "./as-data.js";
import { agentsAt, holderOfRef, refuseAbsolutePaths } from "./past.js";

const KEYS_OF_ALL = [...COMMON_KEYS, ...RESERVED_KEYS.filter((key) => key !== "$folder")];

/** The commit that an agent's `ref` names, and the agents that it may be like there. */
interface Past {
  readonly commit: string;
  readonly agents: JsonObject;
}

/** Checks the agents of one game. `all` are a config's agents, which others may be `like`. */
export class AgentResolver {
  /** What was chosen for the user on the way. */
  readonly notices = new Set<string>();
  /** Of the resolved agents that are `like` others: how they were written. */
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
    // A game that plays itself has its own idea of an agent.
    if (isPlayedWhole(this.game)) return { value: input as AgentSpec, problems: [] };
    const leanedOn: string[] = [];
    const checked = await this.checked(input, all, [], leanedOn);
    if (checked.value && leanedOn.length > 0) this.origins.set(checked.value, input);
    return checked;
  }

  /** An agent with the one that it is like laid under it. `trail` has the names that led here. Below a `ref`, the agents are those of the `past`. */
  private async unfolded(input: unknown, present: JsonObject, trail: string[], past?: Past): Promise<unknown> {
    const like = member(input, "like");
    if (like === undefined) return input;
    const isDated = past !== undefined && member(input, "ref") !== undefined;
    const all = isDated ? past.agents : present;
    if (typeof like !== "string" || !Object.hasOwn(all, like))
      throw new InputError(`unknown agent ${quoted(like)}; ${suggestion(String(like), Object.keys(all))}`);
    if (trail.includes(like)) throw new InputError(`a cycle: ${[...trail, like].join(" → ")}`);
    trail.push(like);
    const base = await this.unfolded(all[like], all, trail, isDated ? undefined : past);
    // An old bot that can't run here would forfeit every game, and make any new one look good.
    const taken = isDated && member(base, "type") === "process" ? merged(base, { onFault: null }) : base;
    return merged(taken, { ...(input as object), like: undefined }, ["agents", like]);
  }

  private async pastOf(written: unknown, all: JsonObject): Promise<Past | undefined> {
    const holder = holderOfRef(written, all);
    const ref = member(holder, "ref");
    const today = ref === undefined ? undefined : await this.unfolded(written, all, []).catch(() => holder);
    if (member(today, "ref") === undefined) return undefined;
    if (typeof ref !== "string")
      throw new InputError(`expected the name of a git commit, such as "origin/main", found ${quoted(ref)}`);
    const commit = commitOf(this.source.folder, ref);
    return { commit, agents: member(holder, "like") === undefined ? all : await agentsAt(commit, this.source) };
  }

  /** Where an agent runs, if not in the working tree. `held` is that of the agent that holds it. */
  private async checkoutFor(agent: unknown, past?: Past, held?: Checkout): Promise<Checkout | undefined> {
    const { folder } = this.source;
    const build = member(agent, "build");
    if (!past || build === undefined) return past ? checkoutOf(folder, past.commit) : held;
    const command = buildSchema.safeParse(build).data;
    if (!command) throw new InputError(`expected a command as a list, such as ["make"], found ${quoted(build)}`);
    return checkoutOf(folder, past.commit, { command, folder: this.folderOf(agent) });
  }

  /** In which its command and its files are meant. */
  private folderOf(agent: unknown): string {
    return resolvePath(this.source.folder, String(member(agent, "$folder") ?? "."));
  }

  /** A built-in type, or the path of a module. */
  private async typeOf(named: string, checkout?: Checkout): Promise<string> {
    if (agentKindsOf(this.game).has(named)) return named;
    const folder = checkout ? inCheckout(checkout, this.source.folder) : this.source.folder;
    const type = (await packagePath(folder, named, checkout !== undefined)) ?? named;
    return checkout && isModule(type) ? pinned(type, checkout) : type;
  }

  /** Makes the command and the files of an agent a part of the run. */
  private async include(agent: AgentSpec, checkout?: Checkout): Promise<void> {
    if (agent.type === "process") {
      if (checkout) refuseAbsolutePaths(agent.options, checkout);
      const spec = agent as AgentSpec & CommandSpec;
      return void (await this.catalog.include(commandKey(spec), spec));
    }
    if (agent.files === undefined) return;
    const files = commandSchema.shape.files.safeParse(agent.files).data;
    if (!files) throw new InputError(`expected a list of paths, found ${quoted(agent.files)}`);
    for (const file of files) {
      const path = relativePath(this.source.folder, resolvePath(this.folderOf(agent), file));
      await this.catalog.include(checkout ? pinned(path, checkout) : path, "file");
    }
  }

  /** `leanedOn` gathers the names of the agents that it, or one that it holds, is like. */
  private checked(
    written: unknown,
    present: JsonObject,
    before: readonly string[],
    leanedOn: string[],
    held?: Checkout,
  ): Promise<Checked<AgentSpec>> {
    return caught(["type"], async () => {
      if (typeof written === "string") return refused(`expected an object, such as { "type": ${quoted(written)} }`);
      const past = await placedAt(["ref"], this.pastOf(written, present));
      const all = past?.agents ?? present;
      const trail = [...before];
      const unfolded = await placedAt(["like"], this.unfolded(written, present, trail, past));
      leanedOn.push(...trail);
      const checkoutKey = member(unfolded, "build") === undefined ? "ref" : "build";
      const checkout = await placedAt([checkoutKey], this.checkoutFor(unfolded, past, held));
      const whole = await placedAt(["turns"], this.withTurns(unfolded, checkout));

      const input = (past ? { ...(whole as object), ref: past.commit } : whole) as JsonObject;
      const common = validate(commonAgentSchema, input);
      const named = member(input, "type");
      if (typeof named !== "string") return { problems: common.problems };
      const type = await this.typeOf(named, checkout);
      const kind = await this.catalog.agentKind(this.game, type);
      const own = checkedAsData(optionsSchemaOf(kind), optionsOf(input), isModule(type), KEYS_OF_ALL);
      const problems = [...common.problems, ...own.problems];
      const options = { ...own.value };
      for (const key of kind.nested ?? []) {
        const inner = await this.speltOut(member(own.value ?? input, key) ?? { type: "random" }, all);
        const nested = await this.checked(inner, all, trail, leanedOn, checkout);
        options[key] = nested.value;
        if (nested.value?.type === "process")
          nested.problems.push({ path: [], message: `a process can't serve as a ${key}, which must answer at once` });
        problems.push(...below([key], nested.problems));
      }
      if (!common.value || problems.length > 0) return { problems };
      const { mistakeRate, without } = common.value;
      const ours = Object.entries(input).filter(([key]) => isReserved(input, key));
      const value = { type, ...options, mistakeRate, without, ...Object.fromEntries(ours) };
      await placedAt([type === "process" && checkout ? "command" : "files"], this.include(value, checkout));
      return { value, problems };
    });
  }

  /** An agent within another may be a bare name: that of one of the config's agents, or else of a type. */
  private async speltOut(inner: unknown, all: JsonObject): Promise<unknown> {
    if (typeof inner !== "string") return inner;
    return Object.hasOwn(all, inner) || !(await this.kindOf(inner)) ? { like: inner } : { type: inner };
  }

  /** A script that names a record gets that record's turns. */
  private async withTurns(agent: unknown, checkout?: Checkout): Promise<unknown> {
    if (!isObject(agent) || agent.type !== "script" || typeof agent.turns !== "string") return agent;
    const { seat, game, ...rest } = agent;
    const file = checkout ? oldPath(checkout, resolvePath(this.source.folder, agent.turns), agent.turns) : agent.turns;
    const { turnsIn } = await import("./recorded.js");
    const warn = this.notices.add.bind(this.notices);
    const turns = await turnsIn(this.source.folder, file, this.game, this.catalog, { seat, game }, warn);
    return { ...rest, turns: turns.map(asTurn) };
  }

  /** What is wrong with a valid agent under these valid rules. `held` is the loadout of the agent that holds it. */
  async review(agent: AgentSpec, resolved: JsonObject, held?: unknown): Promise<Problem[]> {
    if (isPlayedWhole(this.game)) {
      if (!this.game.loadout) return [];
      const rules = parsedRules(this.game, resolved);
      return below(["loadout"], checkLoadout(this.game, member(agent, "loadout"), rules).problems);
    }
    const { problems } = await caught([], async () => {
      const rules = parsedRules(this.game, resolved);
      const loadout =
        held === undefined ? checkLoadout(this.game, agent.loadout, rules) : { value: held, problems: [] };
      if (loadout.problems.length > 0) return { problems: below(["loadout"], loadout.problems) };
      const game = builtInGames.has(this.game.name) ? this.game : equipped(stepped(this.game), [loadout.value]);
      const kind = await this.catalog.agentKind(game, agent.type);
      const options = (): unknown => (isModule(agent.type) ? optionsSchemaOf(kind).parse(optionsOf(agent)) : agent);
      const found = [...(kind.review?.(options(), rules) ?? [])];
      agent.without?.forEach((feature, i) => {
        const features = game.features?.(rules) ?? [];
        const message = `unknown feature ${quoted(feature)}; ${suggestion(feature, features)}`;
        if (!features.includes(feature)) found.push({ path: ["without", i], message });
      });
      for (const key of kind.nested ?? [])
        found.push(...below([key], await this.review(agent[key] as AgentSpec, resolved, loadout.value)));
      return { problems: found };
    });
    return problems;
  }
}
