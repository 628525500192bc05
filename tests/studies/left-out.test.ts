// What `balance`, the gate and `exploit` may say where a part of the table isn't played.
import { describe, expect, test } from "vitest";
import { Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const rows = (count, row) => Array.from({ length: count }, (_, i) => row(i)).join("\n");

const project = new Project({
  "priced.csv": "name,hp,attack,cost\nCheap,10,3,1\nUsual,10,3,4\nDear,10,3,9",
  "shields.csv": "name,hp,attack,shield\nGiant,40,9,1\nb,10,3,50\nc,10,3,60",
  "rare.csv": "name,hp,attack,Text\nGiant,40,9,\nb,10,3,\nc,10,3,\nHealer,3,1,Heals 2",
  "many.csv": `name,hp,attack\n${rows(30, (i) => `t${i},${10 + (i % 5)},${5 - (i % 3)}`)}`,
  "ogre.csv": "name,hp,attack,accuracy\na,30,10,100%\nb,25,12,100%\nc,38,8,100%\nOgre,30,30,25%",
});

async function verdicts(args) {
  const { tables, answers } = await project.answer(`balance ${args}`);
  const own = tables.balance.filter(({ agent, feature }) => agent === "greedy" && feature.startsWith("unit:"));
  const said = own.map(({ feature, verdict, sure }) => [feature.slice("unit:".length), `${verdict}, ${sure}`]);
  return { ...Object.fromEntries(said), answers };
}

test("a type that the income never pays for is a finding", async () => {
  const { answers } = await project.answer("run priced.csv --games 2 --set rules.income=5");
  expect(answers.map(({ headline }) => headline).join("\n")).toContain("Dear can never be bought");
});

describe("with a column that is left out", () => {
  test("no verdict is sure, and the advice is a command that makes it so", async () => {
    const { Giant, answers } = await verdicts("shields.csv --games 400");
    expect(Giant).toBe("dominant, no");
    expect(answers[0].headline).toMatch(/^Going by hp and attack, Giant is probably/);
    const { stdout } = await project.ok([...answers[0].next, "--json"]);
    expect(JSON.parse(stdout).answers[0]).toMatchObject({
      headline: expect.stringMatching(/^Giant is far/),
      sure: true,
    });
  });

  test("the gate is undecided until it is ignored", async () => {
    expect((await project.answer("gate shields.csv", 3)).checks[0].doubt).toContain("shield");
    expect((await project.answer("gate shields.csv --ignore shield", 1)).verdict).toBe("fail");
  });

  test("where most types leave it empty, only those with an entry are in doubt", async () => {
    const { Giant, Healer } = await verdicts("rare.csv --games 400");
    expect(Giant).toBe("dominant, yes");
    expect(Healer).toMatch(/no$/);
  });

  test("and they are never weak or useless", async () => {
    project.write("healer.csv", "name,hp,attack,Text\na,10,3,\nb,15,2,\nc,6,5,\nHealer,1,1,Heals 2");
    expect((await verdicts("healer.csv --games 400")).Healer).toBe("inconclusive, no");
  });
});

test("a type that hits one time in four, three times as hard, isn't far too strong", THOROUGH, async () => {
  expect((await verdicts("ogre.csv --games 1000")).Ogre).not.toMatch(/dominant/);
});

test("where decks are dealt, a trick is tried with one deck on both sides", THOROUGH, async () => {
  const { warnings } = await project.answer("exploit many.csv --budget 2000 --out tricks");
  expect(warnings.join()).toContain("the same deck");
  const decks = Object.values(project.json("tricks/tricks.json").agents).map(({ loadout }) => loadout.units.join());
  expect(new Set(decks).size).toBe(1);
});

test("each agent is judged by what its own loadout offers", async () => {
  const { tables } = await project.answer("balance ogre.csv --games 20 --set agents.greedy.loadout.units=[a,b]");
  const features = tables.balance.filter(({ agent }) => agent === "greedy").map(({ feature }) => feature);
  expect(features).toEqual(["unit:a", "unit:b", "jump", "convert"]);
});
