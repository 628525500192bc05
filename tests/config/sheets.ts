import writeExcelFile from "write-excel-file/node";
import { loadPlan } from "../../src/config/load.js";
import { sheetOverrides } from "../../src/config/sheet-flags.js";
import { Project } from "../support/command.js";

/** Reads a sheet as a command would. `chart` is the content of the file for `--elements`. */
export async function read(content, { chart, name = "u.csv", ...flags }: Record<string, unknown> = {}) {
  const project = new Project({ [String(name)]: content, ...(chart ? { "chart.csv": chart } : {}) });
  const elements = chart ? project.path("chart.csv") : undefined;
  const { config, sheet } = await loadPlan(project.path(name), sheetOverrides({ ...flags, elements }));
  const rules = JSON.parse(JSON.stringify(config.rules));
  return { rules, units: rules.units, names: Object.keys(rules.units), sheet };
}

export const cellsOf = (text) =>
  text.split("\n").map((line) => line.split(",").map((cell) => (/^[\d.]+$/.test(cell) ? Number(cell) : cell || null)));

/** Each sheet is given by its title, as comma-separated text. */
export const workbookOf = (sheets) =>
  writeExcelFile(Object.entries(sheets).map(([sheet, text]) => ({ sheet, data: cellsOf(text) }))).toBuffer();

export const AUTOBATTLER = `id,Unit Name,tier,gold_cost,MaxHealth,dmg,attack_range,atk_speed,move_speed,icon,traits
# range 0 means "melee", and tiles count from there.
u01,Squire,1,1,500,40,0,0.7,2.0,squire.png,guard
u02,Archer,1,2,350,55,3,0.8,2.5,archer.png,wild;small
u03,Golem,2,4,900,60,0,0.5,1.0,golem.png,wild`;

export const MONSTERS = `No.,Name,Type 1,Type 2,baseHp,Attack,Defense,Speed,Description
1,Cindle,Flame,,44,44,45,64,A warm little pest.
2,Brookit,Tide,,48,47,62,44,Never dries.
3,Murkid,Ghost,Tide,47,50,50,46,Do not eat.`;

export const CHART = `Defending \\ Attacking,Plain,Flame,Tide,Ghost
Plain,,,,
Flame,,,2,
Tide,,0.5,,
Ghost,0,,,2`;
