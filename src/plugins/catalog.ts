import type { z } from "zod";
import { InputError } from "../contract/errors.js";
import type { Game } from "../contract/game.js";
import { battleSchemaOf } from "../games/lanes/tools/battle-module.js";
import { agentKindsOf, builtInGames, ruleModuleIn } from "../games/registry.js";
import type { AgentKind } from "../match/agent-kind.js";
import { type CommandSpec, type OutsideGame, gameKey, isCommandKey } from "../match/outside.js";
import { isModule } from "../util/paths.js";
import { listOf, quoted, suggestion } from "../util/text.js";
import { asAgentType, asGame, NO_OPTIONS, checkNames } from "./adopt.js";
import { findModule, findFile, findCommand } from "./find.js";
import type { Plugin } from "./inspect.js";
import { importPlugin } from "./load.js";
import { processGame } from "./process/game.js";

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

  /** `find` is told what a name is where it isn't a module. */
  constructor(private readonly find: (name: string, what?: CommandSpec | "file") => Promise<Plugin>) {}

  /** For a config in `folder`. */
  static at(folder: string, moveTimeout: () => number): Catalog {
    return new Catalog((name, what) => {
      if (what === undefined) return findModule(folder, name, moveTimeout());
      return what === "file" ? findFile(folder, name) : findCommand(folder, what);
    });
  }

  async game(spec: string | OutsideGame): Promise<Game> {
    const name = gameKey(spec);
    if (isCommandKey(name)) {
      const { program, game } = await this.include(name, typeof spec === "string" ? undefined : spec);
      if (!program || !game) throw new InputError(`${name} is no game`);
      checkNames({ ...game, metrics: game.metrics ?? [] }, game.name);
      return this.once(`game ${name}`, () => Promise.resolve(processGame(game, program)));
    }
    if (isModule(name)) return this.load(name, asGame);
    const game = builtInGames.get(name);
    if (game) return game;
    throw new InputError(
      `unknown game ${quoted(name)}; ${suggestion(name, [...builtInGames.keys()])} (or a module's path)`,
    );
  }

  /** The schema for these rules, which depends on any module that they name. */
  async rulesSchema(game: Game, rules: unknown): Promise<z.ZodType> {
    const path = ruleModuleIn(game.name, rules);
    if (path === undefined) return game.rules;
    const schema = await this.load(path, battleSchemaOf);
    this.rulesSchemas.set(path, schema);
    return schema;
  }

  async agentKind(game: Game, name: string): Promise<AgentKind> {
    if (isModule(name)) return this.load(name, asAgentType);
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

  /** Makes a command or a file a part of the run, without loading anything. */
  include(name: string, what?: CommandSpec | "file"): Promise<Plugin> {
    return this.once(name, async () => {
      const plugin = await this.find(name, what);
      this.plugins.set(name, plugin);
      return plugin;
    });
  }

  private once<T>(key: string, make: () => Promise<T>): Promise<T> {
    if (!this.loaded.has(key)) this.loaded.set(key, make());
    return this.loaded.get(key) as Promise<T>;
  }

  private load<T>(path: string, adopt: (exported: unknown, path: string, plugin: Plugin) => T): Promise<T> {
    return this.once(`${adopt.name} ${path}`, async () => {
      const plugin = await this.find(path);
      this.plugins.set(path, plugin);
      return adopt(await importPlugin(plugin), path, plugin);
    });
  }
}
