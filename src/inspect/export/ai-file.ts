import { readFile } from "node:fs/promises";
import { dirname, basename } from "node:path";
import { InputError } from "../../contract/errors.js";
import { ruleModuleIn } from "../../games/registry.js";
import { aliasing } from "../../plugins/inspect.js";
import type { Exported } from "./export.js";

export const AI_MARK = /^\/\*:\n \* @target MZ[^]*@author sparring/;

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

/** A battle's module needs nothing of us once its options are filled in. */
const STAND_IN =
  "const z = new Proxy(function () {}, { get: () => z, apply: () => z });\nconst defineBattle = (battle) => battle;\nexport { z, defineBattle };";

/** A user's module and its imports, as one expression. */
async function inlined(file: string): Promise<string> {
  const { build } = await import("esbuild");
  const standIn: import("esbuild").Plugin = {
    name: "stand-in",
    setup(each) {
      each.onResolve({ filter: /^(sparring|zod)$/ }, () => ({ path: "sparring", namespace: "stand-in" }));
      each.onLoad({ filter: /./, namespace: "stand-in" }, () => ({ contents: STAND_IN }));
    },
  };
  const { outputFiles } = await build({
    entryPoints: [file],
    absWorkingDir: dirname(file),
    bundle: true,
    format: "iife",
    globalName: "own",
    target: "es2015",
    tsconfigRaw: {},
    plugins: [standIn, await aliasing()],
    write: false,
    logLevel: "silent",
  }).catch(({ errors, message }: import("esbuild").BuildFailure) => {
    throw new InputError(
      `${basename(file)} can't go into ai.js, which must run in a browser: ${errors?.[0]?.text ?? message}`,
    );
  });
  return `(function () {\n${outputFiles[0].text}return own.default;\n})()`;
}

/** As JavaScript that may stand in an HTML page, in any encoding. */
const literal = (value: object): string =>
  `{\n${Object.entries(value)
    .flatMap(([key, part]) => (part === undefined ? [] : `\t${JSON.stringify(key)}: ${JSON.stringify(part)}`))
    .join(",\n")}\n}`.replace(
    /[<\u0080-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** ai.js: the product's own code for these agents, with their rules and battle. */
export async function aiFileOf({ plan, settings, agents, blueprint }: Exported): Promise<string> {
  const module = plan.catalog.plugins.get(ruleModuleIn(plan.game.name, settings.rules) ?? "");
  const code = await readFile(new URL(`./${blueprint.portable.file}`, import.meta.url), "utf8");
  return `${HEADER}
var SparringAI = (function () {
"use strict";
${code}
const RULES = ${literal(settings.rules)};
const AGENTS = ${literal(Object.fromEntries(agents))};
const BATTLE = ${module ? await inlined(module.file) : "undefined"};
return portable.createAI(RULES, AGENTS, BATTLE);
})();
if (typeof module === "object" && module && module.exports) module.exports = SparringAI;
`;
}
