/** Far above real use. docs/config.md lists them. */
export const LIMITS = {
  fileBytes: 4 * 2 ** 20,
  nesting: 40,
  extendsDepth: 20,
  agents: 200,
  variants: 20_000,
  /** Variants × matchups. */
  matchups: 50_000,
  /** For each matchup and variant. */
  games: 2_000_000_000,
  starts: 2000,
  workers: 256,
} as const;
