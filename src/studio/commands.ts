import { relative } from "node:path";
import type { Plan } from "../config/plan.js";
import { settingsNamed } from "../engine/named-agent.js";
import { shellWord } from "../output/safe-text.js";

/** The command line that gives a result, once the config is saved. */
export const commandFor = (command: string, file: string, ...flags: (string | number)[]): string =>
  ["npx sparring", command, ...[relative(".", file), ...flags].map((word) => shellWord(String(word)))].join(" ");

/** A plan with the config's own rules and agents alone, which writes no file. */
export function plainPlan(plan: Plan, games = plan.config.games): Plan {
  const config = {
    ...plan.config,
    games,
    records: false,
    variants: undefined,
    sweep: undefined,
    output: { ...plan.config.output, gamesCsv: false, timeline: false },
  };
  return {
    ...plan,
    config,
    notes: [],
    variants: [{ name: "default", family: "default", swept: {}, settings: settingsNamed(plan) }],
  };
}

/** What makes a command play that plan. */
export const plainFlags = ({ config }: Plan): string[] =>
  (["variants", "sweep"] as const).flatMap((key) => (config[key] ? ["--set", `${key}=null`] : []));
