import { Stream } from "../../../contract/rng.js";
import { listOf } from "../../../util/text.js";
import type { RuleModule } from "../../tools/rule-module.js";
import { Field } from "../battle/field.js";
import { asBattle, rulesSchemaWith } from "../battle/own-schema.js";
import { NOBODY, type Queue, replaced } from "../battle/queue.js";
import { compile } from "../rules/compiled.js";
import type { LanesRules } from "../rules/schema.js";

const MOST_TRIED = 3000;

function sidesInWords(rules: LanesRules, first: number, second: number): string {
  const field = new Field(rules, compile(rules).width);
  const side = (queue: number): string =>
    listOf(field.fightersOf(queue as Queue).map(({ type, cell }) => `${type} on cell ${cell}`)) || "nobody";
  return `${side(first)} against ${side(second)}`;
}

function audit(rules: LanesRules, isTimeUp: () => boolean): ReturnType<RuleModule["audit"]> {
  const { width, types } = compile(rules);
  const [field, rng] = [new Field(rules, width), new Stream(1)];
  const formation = (): Queue => {
    let queue = NOBODY;
    const crowding = rng.next();
    for (let cell = 0; cell < rules.cells; cell++)
      if (rng.next() < crowding) queue = replaced(queue, cell, 0, 1 + rng.int(types), width);
    return queue;
  };
  const fought = (own: Queue, enemy: Queue, isMirrored = false): string => {
    field.fight(isMirrored ? enemy : own, isMirrored ? own : enemy);
    const fallen = [field.fallen & 255, field.fallen >> 8];
    return String([
      isMirrored ? -field.winner : field.winner,
      field.health.toFixed(6),
      isMirrored ? fallen.reverse() : fallen,
    ]);
  };
  const lanes: [Queue, Queue, string][] = [];
  while (lanes.length < MOST_TRIED && !isTimeUp()) {
    const [own, enemy] = [formation(), formation()];
    lanes.push([own, enemy, fought(own, enemy)]);
  }
  const [unsteady, lopsided] = [false, true].map((isMirrored) =>
    lanes.findLast(([own, enemy, result]) => fought(own, enemy, isMirrored) !== result),
  );
  const [own = 0, enemy = 0] = unsteady ?? lopsided ?? [];
  const breach = unsteady
    ? "fight() gives another result the second time, so it depends on more than its arguments; where the real game rolls dice, use the average damage"
    : lopsided && "fight() doesn't treat both sides alike: with the sides swapped, the result isn't the mirror image";
  return { breaches: breach ? [`${breach}. It was ${sidesInWords(rules, own, enemy)}`] : [], tried: lanes.length };
}

export const battleModule: RuleModule<LanesRules> = {
  key: "battle",
  schemaWith: (exported, path) => rulesSchemaWith(asBattle(exported, path)),
  audit,
  workInWords: sidesInWords,
};
