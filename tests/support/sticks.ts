import { plugin, Project } from "./command.js";

export const stopAt = (at, more = {}) => ({ type: plugin("seats/stop-at.mjs"), at, ...more });

/** A config of the dice game for any number of seats. */
export const sticks = (players, { rules, ...more } = {}) => ({
  game: plugin("seats/sticks.mjs"),
  rules: { players, ...rules },
  agents: { bold: stopAt(9), timid: stopAt(5) },
  games: 12,
  ...more,
});

/** A project whose c.json has been run into the folder o. */
export async function playedProject(config, flags = "") {
  const project = new Project({ "c.json": config });
  await project.ok(`run c.json --out o --workers 1 ${flags}`.trim());
  return project;
}

export const jsonLines = (text) => text.trim().split("\n").map(JSON.parse);
