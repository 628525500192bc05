import { beforeAll, describe, expect, test } from "vitest";
import { shellWord } from "../../src/output/safe-text.js";
import { scaleOver } from "../../src/report/charts/scale.js";
import { findingsHtml } from "../../src/report/findings.js";
import { LANES, Project } from "../support/command.js";

const textOf = (html) =>
  html
    .replace(/<[^>]*>/g, " ")
    .replaceAll("&quot;", '"')
    .replaceAll("&#39;", "'")
    .replace(/\s+/g, " ")
    .trim();

/** The page of a command, and the text of each of its charts. */
async function pageOf(command, config, status = 0) {
  const project = new Project({ "c.json": config });
  await project.exits(status, `${command} --out o --report`);
  const html = project.read("o/report.html");
  return { html, charts: html.match(/<figure[^]*?<\/figure>/g).map(textOf), project };
}

describe("a finding", () => {
  const finding = { headline: "It is open.", advice: "Use `sparring play`.", evidence: "", sure: false };
  const shown = (next) => textOf(findingsHtml([{ ...finding, next }], [], false).text);

  test("shows its command below the advice, quoted for the shell", () =>
    expect(shown(["run", "my units.csv"])).toContain(`. sparring run ${shellWord("my units.csv")}`));

  test("shows no backticks", () => expect(shown(null)).not.toContain("`"));
});

test.each([
  [0.501, 0.5135, "percent"],
  [-0.0125, 0.0175, "points"],
  [0.12345, 0.12375, "number"],
  [0, 137_500, "number"],
])("the ticks from %f to %f are evenly spaced", (low, high, unit) => {
  const places = scaleOver([low, high], unit).ticks.map(({ at }) => at);
  const gaps = places.slice(1).map((at, i) => at - places[i]);
  expect(Math.max(...gaps) - Math.min(...gaps)).toBeCloseTo(0, 1);
});

describe("a failed gate", () => {
  const units = { a: { hp: 4, attack: 2 }, b: { hp: 4, attack: 2 }, peasant: { hp: 1, attack: 0.1 } };
  const checks = [
    { type: "sprt", agent: "random", opponent: "greedy" },
    { type: "balance", agent: "greedy" },
  ];
  let page;
  beforeAll(async () => {
    const agents = { random: { type: "random" }, greedy: { type: "greedy" } };
    page = await pageOf("gate c.json", { game: "lanes", rules: { units }, agents, gate: { checks } }, 1);
  });

  test("says in a chart's title what failed", () =>
    expect(page.charts[0]).toMatch(/^Failed: score for random against greedy is too low/));

  test("draws the figure of its headline, in percent", () => {
    const [score] = /[\d.]+%/.exec(page.project.json("o/result.json").answers[0].headline);
    expect(page.charts[0]).toContain(`score ${score}`);
  });

  test("draws no other measure than the one that failed", () => expect(page.charts.join()).not.toContain("Elo"));
});

describe("a sweep", () => {
  let page;
  beforeAll(async () => {
    page = await pageOf("run c.json", { ...LANES, games: 40, sweep: { "agents.documented.weights.block": [1, 2] } });
  });

  test("leads with the best setting's score", () => {
    const { score } = page.project.csv("o/sweep.csv").find(({ verdict }) => verdict === "best");
    expect(Number(/best(?: so far)? ([\d.]+)%/.exec(page.charts[0])?.[1])).toBeCloseTo(100 * score, 0);
  });

  test("draws no procedures for an agent that has none", () =>
    expect(page.charts.find((chart) => chart.startsWith("Procedures used"))).not.toContain("greedy"));

  test("lists its games without config paths", () =>
    expect(page.html).toContain(`"title":"documented's block weight 1: documented`));
});

test("a run explains Elo beside its ratings", async () => {
  const agents = { ...LANES.agents, random: { type: "random" } };
  const { charts } = await pageOf("run c.json", { ...LANES, agents, games: 20 });
  expect(charts.find((chart) => chart.startsWith("Ratings"))).toContain("100 Elo ahead scores 64%");
});

describe("the claims", () => {
  let charts;
  beforeAll(async () => {
    const variants = { default: {}, fixed: { "rules.turnOrder": "fixed" }, short: { "rules.rounds": 6 } };
    ({ charts } = await pageOf("claims c.json", { ...LANES, games: 4, variants }));
  });

  test("explain the design's readings in their table", () =>
    expect(charts[1]).toContain("fixed seat 1 always moves first"));

  test("say what a user's own variant sets", () => expect(charts[1]).toContain("short rounds is 6"));
});
