import type { Game } from "../contract/game.js";
import type { SheetAccount } from "../contract/sheet-account.js";
import type { Matchup } from "../match/spec.js";
import type { Answer } from "../output/answer.js";
import { Catalog } from "../plugins/catalog.js";
import { Source } from "./read/source.js";
import { Resolver } from "./resolve/resolver.js";
import type { ParsedConfig } from "./schema/config.js";
import type { Settings } from "./settings.js";
import type { Variant } from "./variants.js";

/** A config with everything filled in. It is itself a valid config. */
export type Config = Omit<ParsedConfig, "$schema" | "extends" | "name" | keyof Settings> &
  Settings & { readonly name: string };

/** A config that has been checked, and all that follows from it. */
export interface Plan {
  readonly config: Config;
  readonly game: Game;
  readonly variants: readonly Variant[];
  readonly matchups: readonly Matchup[];
  readonly warnings: readonly string[];
  /** What the reader of any result should know of this config. */
  readonly notes: readonly Answer[];
  /** How its unit sheet was read, if it has one. */
  readonly sheet?: SheetAccount;
  /** What names it on a command line: its file, and the flags that change it. `null` where nothing can. */
  readonly words: readonly string[] | null;
  readonly source: Source;
  readonly catalog: Catalog;
  readonly resolver: Resolver;
}
