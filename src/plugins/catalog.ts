import type { z } from "zod";
import { InputError } from "../contract/errors.js";
import type { Game } from "../contract/game.js";
import { agentKindsOf, builtInGames, ruleModuleIn, toolsOf } from "../games/registry.js";
import type { AgentKind } from "../match/agent-kind.js";
import { isModule, resolvePath } from "../util/paths.js";
import { listOf, quoted, suggestion } from "../util/text.js";
import { asAgentType, asGame, NO_OPTIONS } from "./adopt.js";
import { guardExit } from "./exit-guard.js";
import { inspectPlugin, type Plugin } from "./inspect.js";
import { importPlugin } from "./load.js";
import { probePlugin } from "./probe.js";

export function optionsSchemaOf(type: AgentKind): z.ZodType {
  return type.options ?? NO_OPTIONS;
}

/** Turns the names in a config into games and agent types, loading modules as they come up. */
export class Catalog {
  /** By the path that names them in the config. */
  readonly plugins = new Map<string, Plugin>();
  /** For the modules of rules that are loaded, by the same paths. */
  readonly rulesSchemas = new Map<string, z.ZodType>();
  private readonly loaded = new Map<string, Promise<unknown>>();

  constructor(private readonly find: (path: string) => Promise<Plugin>) {}

  /** For a config in `folder`. */
  static at(folder: string, moveTimeout: () => number): Catalog {
    return new Catalog(async (path) => {
      const plugin = await inspectPlugin(resolvePath(folder, path));
      await probePlugin(plugin, moveTimeout());
      guardExit();
      return plugin;
    });
  }

  async game(name: string): Promise<Game> {
    if (isModule(name)) return (await this.load(name, asGame)) as Game;
    const game = builtInGames.get(name);
    if (game) return game;
    throw new InputError(
      `unknown game ${quoted(name)}; ${suggestion(name, [...builtInGames.keys()])} (or a module's path)`,
    );
  }

  /** The schema for these rules, which depends on any module that they name. */
  async rulesSchema(game: Game, rules: unknown): Promise<z.ZodType> {
    const [path, { ruleModule }] = [ruleModuleIn(game.name, rules), toolsOf(game)];
    if (path === undefined || !ruleModule) return game.rules;
    const schema = (await this.load(path, ruleModule.schemaWith)) as z.ZodType;
    this.rulesSchemas.set(path, schema);
    return schema;
  }

  async agentKind(game: Game, name: string): Promise<AgentKind> {
    if (isModule(name)) return (await this.load(name, asAgentType)) as AgentKind;
    const types = agentKindsOf(game);
    const type = types.get(name);
    if (type) return type;
    const homes = [...builtInGames.values()]
      .filter((other) => agentKindsOf(other).has(name))
      .map((other) => other.name);
    if (homes.length > 0)
      throw new InputError(`${quoted(name)} knows only the game ${listOf(homes)}, and can't play ${game.name}`);
    throw new InputError(`unknown agent type ${quoted(name)}; ${suggestion(name, [...types.keys()])}`);
  }

  private load(path: string, adopt: (exported: unknown, path: string) => unknown): Promise<unknown> {
    const key = `${adopt.name} ${path}`;
    const loading =
      this.loaded.get(key) ??
      this.find(path).then(async (plugin) => {
        this.plugins.set(path, plugin);
        return adopt(await importPlugin(plugin), path);
      });
    this.loaded.set(key, loading);
    return loading;
  }
}
