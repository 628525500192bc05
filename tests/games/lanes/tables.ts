// Tables of units with costs, decks and luck, and a way to put units on the board.
import { Stream } from "../../../src/contract/rng.js";
import { lanes } from "../../../src/games/lanes/game.js";
import { opened } from "../../../src/match/opened.js";

export const upTo = (count) => [...Array(count).keys()];

const tableOf = (keys, rows) =>
  Object.fromEntries(rows.map(([name, ...cells]) => [name, Object.fromEntries(keys.map((key, i) => [key, cells[i]]))]));

/** Mostly priced by strength, but for one type that costs too little and its twin, which costs too much. */
export const MARKET = {
  units: tableOf(
    ["hp", "attack", "cost"],
    [
      ["Mouse", 6, 2, 2],
      ["Snail", 18, 2, 3],
      ["Fox", 19, 4, 4],
      ["Hawk", 15, 5, 4],
      ["Steal", 26, 5, 3],
      ["Swindle", 26, 5, 8],
      ["Tiger", 22, 9, 6],
      ["Ox", 33, 6, 6],
      ["Dragon", 26, 11, 8],
      ["Giant", 56, 5, 8],
    ],
  ),
};

const split = new Stream(1);

/** Too many for one game, so decks are dealt. Attack and hit points add up to twice the cost, and one. */
export const CARDS = {
  units: Object.fromEntries(
    upTo(40).map((i) => {
      const cost = 1 + (i % 6);
      const attack = Math.max(1, cost - split.int(2));
      return [`Card ${i + 1}`, { hp: 2 * cost + 1 - attack, attack, cost }];
    }),
  ),
};

export const ARMY = {
  units: tableOf(
    ["cost", "hp", "attack", "range", "rate"],
    [
      ["Page", 1, 500, 40, 0, 0.7],
      ["Thrower", 1, 340, 42, 3, 0.8],
      ["Pikeman", 2, 720, 58, 1.5, 0.7],
      ["Archer", 2, 480, 55, 4, 0.9],
      ["Dr. Smoke", 2, 520, 75, 3, 0.55],
      ["Rider", 3, 980, 80, 0, 0.8],
      ["Catapult", 3, 600, 170, 5, 0.4],
      ["Fencer", 4, 1050, 85, 0, 1.4],
      ["Mage", 4, 800, 140, 4, 0.75],
      ["Treant", 5, 2600, 130, 0, 0.6],
    ],
  ),
};

export const LUCKY = {
  units: {
    rogue: { hp: 6, attack: "1d6", dodge: 0.25, speed: 1 },
    brute: { hp: 9, attack: 5, hit: 0.6, crit: 0.2 },
    archer: { hp: 5, attack: "2-4", range: 2, defense: 1 },
  },
};

/** Costs with savings and a free type, decks, elements, dice and a formula, all at once. */
export const EVERYTHING = {
  deck: 5,
  savings: true,
  elements: { Flame: { Leaf: 2, Tide: 0.5 }, Tide: { Flame: 2 }, Leaf: { Tide: 2 } },
  damage: "max(1, a.atk * factor - b.def / 2) + a.rage",
  units: Object.fromEntries(
    ["Dr. Fume", "C++", "Type: Null", "スライム", "Gold", "Deck", "2 Heads", ...upTo(23).map((i) => `u${i}`)].map(
      (name, i) => [
        name,
        {
          hp: 4 + 2 * (i % 5) + (i % 3),
          attack: [2, "1d4", "2-5", 3][i % 4],
          defense: i % 3,
          hit: i % 2 ? 0.8 : 1,
          rate: i % 7 ? 1 : 1.5,
          rage: i % 2,
          element: [["Flame"], ["Tide"], ["Leaf"], ["Leaf", "Tide"]][i % 4],
          cost: [0, 1, 1.5, 3, 4][i % 5],
        },
      ],
    ),
  ),
};

/** A game in which lane `a` has these two queues, foremost first. */
export function arrayed(rules, mine, theirs, seed = 0) {
  const switches = (mark, queue) => queue.map((type, i) => `${mark}2${i + 1}${type}`);
  const position = [...switches("KI", mine), ...switches("", theirs)].join(" ");
  return opened(lanes, rules, [], { position, round: 1 }, seed);
}
