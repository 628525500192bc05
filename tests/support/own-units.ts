import { readFileSync } from "node:fs";
import { plugin, Project } from "./command.js";

export const TWINS = `name,hp,attack,cost
Rat,6,2,2
Bat,6,2,2
Crab,18,2,3
Toad,18,2,3
Wolf,19,4,4
Lynx,15,5,4
Bargain,26,5,3
Bauble,26,5,8
Drake,22,9,6
Bear,33,6,6
Wyrm,26,11,8
Golem,56,5,8`;

/** `c.json` is a game that plays itself, on a sheet with one type that is too cheap and one that is too dear. */
export const brawl = (config = {}, files = {}) =>
  new Project({
    "brawl.mjs": readFileSync(plugin("brawl.mjs")),
    "u.csv": TWINS,
    "c.json": { game: "./brawl.mjs", rules: { units: "u.csv", deck: 6 }, agents: { player: {} }, ...config },
    ...files,
  });

/** A module with these further members. */
export const moduleWith = (members) =>
  `import { defineGame, z } from "sparring";\nexport default defineGame({ name: "own", rules: z.object({}), metrics: [], ${members} });`;
