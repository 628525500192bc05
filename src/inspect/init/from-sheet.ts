import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parsePath } from "../../config/dotted.js";
import { loadPlan } from "../../config/load.js";
import type { Override } from "../../config/overrides.js";
import type { Plan } from "../../config/plan.js";
import { namesSheet } from "../../config/read/sheet-name.js";
import { isSheetFile } from "../../config/sheet-config.js";
import { withJsonValue } from "../../config/write/text.js";
import { InputError } from "../../contract/errors.js";
import { lanes } from "../../games/lanes/game.js";
import { identityOf } from "../../store/files.js";
import { isObject, member, valueAt } from "../../util/json.js";
import { resolvePath } from "../../util/paths.js";
import { ciFiles } from "./ci-files.js";
import type { ProjectFiles } from "./write.js";

/** Puts one question to a person, and returns what they typed. */
export type Ask = (question: string) => Promise<string>;

const GATE = `// Fails if a unit type becomes far too strong, or useless.   npx sparring gate gate.json
{
  "$schema": "./schema.json",
  "extends": "./sparring.json",
  "gate": { "checks": [{ "type": "balance", "agent": "player" }] }
}
`;

async function answered(sheet: string, given: readonly Override[], ask: Ask): Promise<Override[]> {
  const overrides = [...given];
  for (const { rule, question, answers } of lanes.design?.questions ?? []) {
    const dotted = `rules.${rule}`;
    if (given.some((each) => each.dotted === dotted)) continue;
    const values = Object.keys(answers ?? {});
    const usual = answers ? 1 : member(lanes.rules.parse({}), rule);
    const choices = Object.values(answers ?? {}).map((answer, i) => `  ${i + 1}: ${answer}\n`);
    for (let lead = `\n${question}\n${choices.join("")}`; ; lead = "That can't be. ") {
      const typed = Number((await ask(`${lead}Type a number, or just press Enter for ${usual}: `)).trim() || usual);
      const override = { dotted, value: answers ? (values[typed - 1] ?? "") : typed, flag: question };
      if (!(await loadPlan(sheet, [...overrides, override]).catch(() => undefined))) continue;
      overrides.push(override);
      break;
    }
  }
  return overrides;
}

/** The rules that name a sheet, each with its file and with how the project's config names the copy. */
function sheetsOf({ source }: Plan): { key: string; file: string; written: unknown }[] {
  return ["units", "elements"].flatMap((key) => {
    const rule = valueAt(source.value, ["rules", key]);
    if (!namesSheet(rule)) return [];
    const file = resolvePath(source.folder, String(member(rule, "file") ?? rule));
    const copy = `./${basename(file)}`;
    return { key, file, written: isObject(rule) ? { ...rule, file: copy } : copy };
  });
}

function configText(plan: Plan, overrides: readonly Override[]): string {
  const { config } = plan;
  const sheets = sheetsOf(plan);
  const asked = (lanes.design?.questions ?? []).map(({ rule, question, answers }) => {
    const choices = Object.entries(answers ?? {}).map(([value, answer]) => `\n    //   "${value}": ${answer}`);
    return `    // ${question}${choices.join("")}\n    "${rule}": ${JSON.stringify(config.rules[rule])}`;
  });
  const text = `// Your game. Change a value, save, and run:   npx sparring balance sparring.json
{
  "$schema": "./schema.json",
  "game": "${config.game}",
  "rules": {
${sheets.map(({ key, written }) => `    "${key}": ${JSON.stringify(written)},\n`).join("")}\
    // The sheet's columns choose how a lane is fought. To choose yourself, add "battle": "duel", "counter" or "skirmish".
${asked.join(",\n")}
  },
  "agents": {
    // Stands in for a person who thinks one battle ahead. As the first agent, it is the one that balance goes by.
    "player": { "type": "greedy" },
    // Your game's AI.
    "enemy": { "type": "documented" }
  }
}
`;
  return overrides.reduce((sum, { dotted, value, flag }) => {
    if (sheets.some(({ key }) => `${dotted}.`.startsWith(`rules.${key}.`))) return sum;
    if (dotted.startsWith("agents.") || dotted.startsWith("rules.units") || dotted.startsWith("rules.elements."))
      throw new InputError(`${flag}: change that in the new project's files instead`);
    return withJsonValue(sum, parsePath(dotted), value);
  }, text);
}

/** A designer's project, around their unit sheet. Without `ask`, what `given` leaves open keeps its default. */
export async function sheetProject(
  sheet: string,
  folder: string,
  given: readonly Override[],
  ask?: Ask,
): Promise<ProjectFiles> {
  if (!isSheetFile(sheet))
    throw new InputError(
      `--from: expected a .csv or .xlsx file with your units, or the Enemies.json of RPG Maker, found ${sheet}`,
    );
  await loadPlan(sheet, given);
  const overrides = ask ? await answered(sheet, given, ask) : given;

  const plan = await loadPlan(sheet, overrides);
  const text = configText(plan, overrides);
  const copies = sheetsOf(plan).filter(({ file }) => identityOf(file) !== identityOf(join(folder, basename(file))));
  return new Map<string, string | Uint8Array>([
    ...copies.map(({ file }) => [basename(file), readFileSync(file)] as const),
    ["sparring.json", text],
    ["gate.json", GATE],
    ...ciFiles(folder, "sparring.json"),
  ]);
}
