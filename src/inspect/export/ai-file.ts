import { readFile } from "node:fs/promises";
import { ruleModuleIn } from "../../games/registry.js";
import { inAscii } from "../../util/ascii.js";
import { checkAiFile } from "./check-ai-file.js";
import type { Exported } from "./export.js";

const HEADER = `/*:
 * @target MZ
 * @plugindesc The AI of a duel in lanes. It defines SparringAI.
 * @author sparring
 *
 * @help
 * SparringAI.turn({ round: 5, position: "KI23Wasser 44Feuer 2Basis" }, Math.random)
 * returns the AI's whole turn, as a list of { text, kind, from, to, type }.
 *
 * position may also be
 * { own: { a3: "water" }, opponent: { c4: "fire" }, held: [], threatened: ["a"] }.
 * Where units are bought, add gold: 5, or KIGold5; else it has the round's income.
 * Where decks are dealt, add deck: ["rat", "golem"], or KIDeckrat KIDeckgolem.
 * With several agents, name one as "agent"; SparringAI.agents lists them.
 * Nothing is kept between turns. The rules and the agents stand at the end.
 */`;

/** As JavaScript that may stand in an HTML page. */
const literal = (value: object): string =>
  `{\n${Object.entries(value)
    .flatMap(([key, part]) => (part === undefined ? [] : `\t${JSON.stringify(key)}: ${JSON.stringify(part)}`))
    .join(",\n")}\n}`.replaceAll("<", "\\u003c");

async function codeOf({ plan, settings, agents }: Exported): Promise<string> {
  const module = plan.catalog.plugins.get(ruleModuleIn(plan.game.name, settings.rules) ?? "");
  const battle = module ? await (await import("./inlined-module.js")).inlinedModule(module.file) : "undefined";
  const code = await readFile(new URL("./portable-lanes.js", import.meta.url), "utf8");
  return inAscii(`${HEADER}
var SparringAI = (function () {
"use strict";
${code}
const RULES = ${literal(settings.rules)};
const AGENTS = ${literal(Object.fromEntries(agents))};
const BATTLE = ${battle};
return portable.createAI(RULES, AGENTS, BATTLE);
})();
if (typeof module === "object" && module && module.exports) module.exports = SparringAI;
`);
}

/** ai.js: the product's own code for these agents, with their rules and battle. It is refused unless it plays as they do. */
export async function aiFileOf(exported: Exported): Promise<string> {
  const code = await codeOf(exported);
  await checkAiFile(exported, code);
  return code;
}
