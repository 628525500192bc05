import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import { parsePath } from "../../config/dotted.js";
import { loadPlan } from "../../config/load.js";
import type { Override } from "../../config/overrides.js";
import type { Plan } from "../../config/plan.js";
import { isSheetFile } from "../../config/read/sheets.js";
import { InputError } from "../../contract/errors.js";
import { toolsOf, USUAL_GAME } from "../../games/registry.js";
import { identityOf } from "../../store/files.js";
import { member } from "../../util/json.js";
import { PACKAGE, type ProjectFiles, schemaFile } from "./write.js";

/** Puts one question to a person, and returns what they typed. */
export type Ask = (question: string) => Promise<string>;

const GATE = `// Fails if a unit type becomes far too strong, or useless.   npx sparring gate gate.json
{
  "$schema": "./schema.json",
  "extends": "./sparring.json",
  "gate": { "checks": [{ "type": "balance", "agent": "player" }] }
}
`;

const WORKFLOW = `# GitHub runs the gate on every change.
name: balance
on: [push, pull_request]
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: npm install
      - run: npx --no -- sparring gate gate.json --markdown "$GITHUB_STEP_SUMMARY"
`;

async function answered(sheet: string, given: readonly Override[], ask: Ask): Promise<Override[]> {
  const overrides = [...given];
  for (const { rule, question, answers } of toolsOf(USUAL_GAME).questions ?? []) {
    const dotted = `rules.${rule}`;
    if (given.some((each) => each.dotted === dotted)) continue;
    const values = Object.keys(answers ?? {});
    const usual = answers ? 1 : member(USUAL_GAME.rules.parse({}), rule);
    const choices = Object.values(answers ?? {}).map((answer, i) => `  ${i + 1}: ${answer}\n`);
    for (let lead = `\n${question}\n${choices.join("")}`; ; lead = "That can't be. ") {
      const typed = Number((await ask(`${lead}Type a number, or just press Enter for ${usual}: `)).trim() || usual);
      const override = { dotted, value: answers ? (values[typed - 1] ?? "") : typed, flag: question };
      if (
        !(await loadPlan(sheet, [...overrides, override]).then(
          () => overrides.push(override),
          () => false,
        ))
      )
        continue;
      break;
    }
  }
  return overrides;
}

function configText(sheet: string, { config }: Plan, overrides: readonly Override[]): string {
  const asked = (toolsOf(USUAL_GAME).questions ?? []).map(({ rule, question, answers }) => {
    const choices = Object.entries(answers ?? {}).map(([value, answer]) => `\n    //   "${value}": ${answer}`);
    return `    // ${question}${choices.join("")}\n    "${rule}": ${JSON.stringify(config.rules[rule])}`;
  });
  const text = `// Your game. Change a value, save, and run:   npx sparring balance sparring.json
{
  "$schema": "./schema.json",
  "game": "${config.game}",
  "rules": {
    "units": ${JSON.stringify(`./${basename(sheet)}`)},
    // How a lane is fought: "duel", "counter" or "skirmish".
    "battle": ${JSON.stringify(config.rules.battle ?? "duel")},
${asked.join(",\n")}
  },
  "agents": {
    // Your game's AI.
    "enemy": { "type": "documented" },
    // Stands in for a person who thinks one battle ahead.
    "player": { "type": "greedy" }
  },
  "games": 10000
}
`;
  return overrides.reduce((sum, { dotted, value, flag }) => {
    if (dotted.startsWith("agents.") || dotted.startsWith("rules.units"))
      throw new InputError(`${flag}: change that in the new project's files instead`);
    return applyEdits(
      sum,
      modify(sum, parsePath(dotted), value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }),
    );
  }, text);
}

/** sparring is in no registry, so a project brings its own copy for its build server. */
function ownCopy(): [string, string | Uint8Array][] {
  const read = (name: string): Buffer => readFileSync(new URL(name, PACKAGE));
  const manifest = {
    ...(JSON.parse(read("package.json").toString()) as object),
    scripts: undefined,
    devDependencies: undefined,
  };
  const built = readdirSync(new URL("dist/", PACKAGE)).filter(
    (name) => /\.(c?js|css|txt)$/.test(name) && !name.startsWith("tested"),
  );
  return [
    [join("sparring", "package.json"), `${JSON.stringify(manifest, null, 2)}\n`],
    ...built.map((name): [string, Buffer] => [join("sparring", "dist", name), read(`dist/${name}`)]),
  ];
}

/** A designer's project, around their unit sheet. Without `ask`, what `given` leaves open keeps its default. */
export async function sheetProject(
  sheet: string,
  folder: string,
  given: readonly Override[],
  ask?: Ask,
): Promise<ProjectFiles> {
  if (!isSheetFile(sheet))
    throw new InputError(`--from: expected a .csv or .xlsx file with your units, found ${sheet}`);
  await loadPlan(sheet, given);
  const overrides = ask ? await answered(sheet, given, ask) : given;
  const scripts = { start: "sparring balance sparring.json", test: "sparring gate gate.json" };
  const isThere = identityOf(sheet) === identityOf(join(folder, basename(sheet)));
  return new Map<string, string | Uint8Array>([
    ...(isThere ? [] : [[basename(sheet), readFileSync(sheet)] as const]),
    ["sparring.json", configText(sheet, await loadPlan(sheet, overrides), overrides)],
    ["gate.json", GATE],
    [
      "package.json",
      `${JSON.stringify({ private: true, scripts, devDependencies: { sparring: "file:./sparring" } }, null, 2)}\n`,
    ],
    [join(".github", "workflows", "balance.yml"), WORKFLOW],
    [".gitignore", "node_modules\nresults\n"],
    schemaFile(),
    ...ownCopy(),
  ]);
}
