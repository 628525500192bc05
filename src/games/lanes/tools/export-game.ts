// The part of strategy.md that states the rules.
import { member } from "../../../util/json.js";
import { counted, listOf } from "../../../util/text.js";
import { blowsOf, USUAL_CRIT_FACTOR } from "../battle/blows.js";
import { SUBTRACTING } from "../battle/damage.js";
import type { Unit } from "../battle/unit.js";
import { compile } from "../rules/compiled.js";
import { MAX_DECK } from "../rules/limits.js";
import type { LanesRules } from "../rules/schema.js";
import { laneName } from "../text/notation.js";
import { switchNames } from "../text/switches.js";

/** Makes a user's text safe for Markdown. */
export type Text = (raw: string) => string;

export const table = (header: readonly string[], rows: readonly (readonly (string | number)[])[]): string =>
  [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

function battleRules(rules: LanesRules, text: Text): string {
  const { battle = "duel", damage = SUBTRACTING, critFactor = USUAL_CRIT_FACTOR } = rules;
  if (typeof battle === "object") {
    const { type, ...options } = battle;
    return `It is fought by the function \`fight\` of ${text(type)}, with the options ${text(JSON.stringify(options))}. That also says who breaks through.`;
  }
  const luck = blowsOf(rules).isLucky
    ? ` A real blow lands with the chance hit × (1 − the target's dodge), rolls any dice, and with the chance crit is multiplied by ${critFactor}. The AI's trial battles use the mean damage, rounded up.`
    : "";
  const how = {
    duel: "The two foremost strike each other at the same moment, again and again, for attack × factor. A unit at or below 0 hit points falls and the next steps up; a survivor keeps its wounds until the battle ends. If neither can hurt the other, nobody wins the lane. Reckon in whole thousandths.",
    counter:
      "Of the two foremost, the one with the higher factor against the other wins unharmed, and meets the next. With equal factors both fall.",
    skirmish: `A unit's blows come at 1 ÷ rate, 2 ÷ rate and so on, and the blows of one moment are an exchange. The foremost strikes, and so does every unit whose place in its queue is within its range. All strike the enemy's foremost, for ${text(damage)}, at least 0, where a strikes b. Blows land in order of speed, highest first, and equal speeds at the same moment. A unit at or below 0 hit points doesn't strike any more, and leaves after the exchange. If no blow can do harm, nobody wins the lane. Reckon in whole thousandths.${luck}`,
  };
  return `Each side's units queue from cell 1 back; gaps don't matter. ${how[battle]}`;
}

/** Each type's stats, and what it does to each. For a large table, the factors stay with their sources. */
function unitTable(rules: LanesRules, text: Text): string[] {
  const compiled = compile(rules);
  const blows = blowsOf(rules);
  const { units, meanMight } = blows;
  const isWhole = units.length <= MAX_DECK;
  const byFactor = rules.battle === "counter" || typeof rules.battle === "object";
  const hidden = [
    ...(isWhole ? ["against", "deals", "takes"] : []),
    ...(rules.battle === "counter" ? ["hp", "attack"] : []),
  ];
  const stats = [...new Set(units.flatMap(({ row }) => Object.keys(row)))].filter((key) => !hidden.includes(key));
  const isWeighed = (compiled.isPriced || compiled.dealt > 0) && meanMight > 0;
  const enemies = isWhole ? units : [];
  const shown = (unit: Unit, key: string): string => {
    const value = member(unit.row, key) ?? (["element", "deals", "takes"].includes(key) ? "" : unit.stat(key));
    return text(typeof value === "object" && !Array.isArray(value) ? JSON.stringify(value) : String(value));
  };
  const header = [
    "type",
    "in switches",
    ...stats.map((key) => (key === "hp" ? "hit points" : text(key))),
    ...(isWeighed ? ["worth as a survivor"] : []),
    ...enemies.map(({ name }) => `${byFactor ? "factor against" : "damage to"} ${text(name)}`),
  ];
  const rows = units.map((unit, i) => [
    text(unit.name),
    text(switchNames(compiled)[i]),
    ...stats.map((key) => shown(unit, key)),
    ...(isWeighed ? [Number((unit.might / meanMight).toPrecision(12))] : []),
    ...enemies.map((enemy) => (byFactor ? blows.factor(unit, enemy) : blows.mean(unit, enemy) / 1000)),
  ]);
  const factors = `A blow's factor is the product over the target's elements, for the attacker's best element, by this chart: ${text(JSON.stringify(rules.elements ?? {}))}. That is multiplied by any entries under against, deals and takes.`;
  return [table(header, rows), ...(isWhole ? [] : [factors])];
}

function turnRules(rules: LanesRules): string[] {
  const { isPriced, income, dealt } = compile(rules);
  const actions = `A turn has ${counted(rules.actionPoints, "action point")}. A jump to any free cell of one's own grid (\`a2-b4\`) costs ${rules.jumpCost}, and converting a unit to another type (\`a2=type\`) costs ${rules.convertCost}.`;
  const deploying = isPriced
    ? `After that, a side deploys as many new units on free cells (\`type@a2\`) as it can pay for and wants, of which one may cost 0. The turn ends with a pass, or when nothing more can be bought. A conversion to a dearer type also costs the difference. Round by round, a side gets ${listOf(income.map((gold) => String(gold / 1000)))} gold. What is left over is ${rules.savings ? "kept" : "lost"}. In a position, \`KIGold5\` is the AI's gold, and \`Gold5\` the opponent's.`
    : "The turn ends by deploying a new unit on a free cell (`type@a2`), or with a pass if there is none.";
  const decks = `Each side is dealt ${counted(dealt, "type")} for a game, and uses only those. In a position, \`KIDeck\` and a type is in the AI's deck, and \`Deck\` and a type in the opponent's.`;
  return [`${actions} ${deploying}`, ...(dealt > 0 ? [decks] : [])];
}

export function aboutTheGame(rules: LanesRules, text: Text): string[] {
  const order = {
    simultaneous:
      "The AI decides without seeing the opponent's turn of the same round: it sees that grid as it was when the round began.",
    alternating:
      "Seat 1 moves first in odd rounds and seat 2 in even ones. The AI sees the opponent's grid as it stands.",
    fixed: "Seat 1 moves first in every round. The AI sees the opponent's grid as it stands.",
  };
  const bonusPer = {
    unit: "for each unit that it had in the lane",
    survivor: "for each of its survivors",
    lane: "once",
  };
  return [
    "## The game",
    `Each side has ${counted(rules.lanes, "lane")}, a to ${laneName(rules.lanes - 1)}, of ${rules.cells} cells; cell 1 is nearest the enemy. The front mark is cell ${rules.frontCell}, the reserve mark cell ${rules.reserveCell}. A game has ${counted(rules.rounds, "round")}. ${order[rules.turnOrder]}`,
    ...turnRules(rules),
    "## The battle",
    `From round ${rules.firstBattleRound} on, each round ends with a battle in every lane. ${battleRules(rules, text)}`,
    ...unitTable(rules, text),
    `A side breaks through if it has units left in the lane and the enemy has none, and scores ${rules.breakthroughPoints}. If it also broke through there the round before, it adds a bonus of ${rules.bonusPoints} ${bonusPer[rules.bonusPer]}. Afterwards ${rules.casualties === "revive" ? "all units stand again" : "the fallen are gone, and the rest stand"} at full health.${rules.pointsToWin ? ` The game ends early after a round in which a side has ${rules.pointsToWin} points.` : ""}`,
  ];
}
