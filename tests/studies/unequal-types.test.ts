// What `balance`, the gate, `--fix` and `exploit` may say of tables whose types aren't plain equals.
import { describe, expect, test } from "vitest";
import { Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const rows = (count, row) => Array.from({ length: count }, (_, i) => row(i)).join("\n");

const project = new Project({
  "priced.csv": "name,hp,attack,cost\nCheap,10,3,1\nUsual,10,3,4\nDear,10,3,9",
  "lone.csv": "name,hp,attack,cost\nPeasant,2,1,1\nKnight,20,6,5\nPaladin,24,5,5\nLancer,15,8,5",
  "shields.csv": "name,hp,attack,shield\nGiant,40,9,1\nb,10,3,50\nc,10,3,60",
  "rare.csv": "name,hp,attack,Text\nGiant,40,9,\nb,10,3,\nc,10,3,\nHealer,9,3,Heals 2",
  "tiers.csv": "name,hp,attack,tier\na,10,3,1\nb,15,2,1\nKing,40,9,3",
  "many.csv": `name,hp,attack\n${rows(30, (i) => `t${i},${10 + (i % 5)},${5 - (i % 3)}`)}`,
  "cards.csv": `name,hp,attack,cost\n${rows(30, (i) => `t${i},${4 + 3 * (i % 5)},${1 + (i % 5)},${1 + (i % 5)}`)}\nBargain,40,9,1`,
  "ogre.csv": "name,hp,attack,accuracy\na,30,10,100%\nb,25,12,100%\nc,38,8,100%\nOgre,30,30,25%",
});

async function verdicts(args) {
  const { tables, answers } = await project.answer(`balance ${args}`);
  const own = tables.balance.filter(({ agent, feature }) => agent === "greedy" && feature.startsWith("unit:"));
  const said = own.map(({ feature, verdict, sure }) => [feature.slice("unit:".length), `${verdict}, ${sure}`]);
  return { ...Object.fromEntries(said), answers };
}

/** The words after `sparring` of the command that a text ends in. */
const commandIn = (text) =>
  [
    ...text
      .split("sparring ")
      .at(-1)
      .matchAll(/"([^"]*)"|(\S+)/g),
  ].map(([, a, b]) => a ?? b);

describe("with costs", () => {
  test("of three equal types the cheapest is far too cheap, and the others aren't called fair", async () => {
    const { Cheap, Usual, Dear, answers } = await verdicts("priced.csv --games 400");
    expect(Cheap).toBe("dominant, yes");
    expect(answers[0].headline).toContain("Cheap is far too cheap");
    expect(Usual).toBe("inconclusive, no");
    expect(Dear).toBe("inconclusive, no");
  });

  test("a weak type that is missed only because nothing else is cheap gets no sure verdict", async () => {
    expect((await verdicts("lone.csv --games 400")).Peasant).toMatch(/no$/);
  });

  test("the gate fails on a type that is too cheap, and never passes", async () => {
    expect((await project.answer("gate priced.csv", 1)).verdict).toBe("fail");
    expect((await project.answer("gate lone.csv", 3)).verdict).toBe("undecided");
  });

  test("a type that the income never pays for is a finding", async () => {
    const { answers } = await project.answer("run priced.csv --games 2 --set rules.income=5");
    expect(answers.map(({ headline }) => headline).join("\n")).toContain("Dear can never be bought");
  });

  test("--fix refuses, since it can't tell a type that is too dear, and its command works", THOROUGH, async () => {
    const advice = commandIn((await project.refuses("balance priced.csv --fix")).trim());
    expect(advice).toContain("rules.income=free");
    await project.ok([...advice, "--budget", "4000", "--out", "fixed"]);
  });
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
});

test.each(["tiers.csv", "many.csv"])(
  "%s gets no verdict on a type, but a command that gives some",
  THOROUGH,
  async (file) => {
    const { answers, ...types } = await verdicts(`${file} --games 300`);
    expect(new Set(Object.values(types))).toEqual(new Set(["inconclusive, no"]));
    const { stdout } = await project.ok([...answers[0].next, "--json"]);
    expect(JSON.parse(stdout).answers[0].headline).not.toContain("No verdict");
    expect(await project.refuses(`balance ${file} --fix`)).toContain("loadout.units");
  },
);

test("a type that hits one time in four, three times as hard, isn't far too strong", THOROUGH, async () => {
  expect((await verdicts("ogre.csv --games 1000")).Ogre).not.toMatch(/dominant/);
});

test("where decks are dealt, a trick is tried with one deck on both sides", THOROUGH, async () => {
  const { warnings } = await project.answer("exploit many.csv --budget 2000 --out tricks");
  expect(warnings.join()).toContain("the same deck");
  const decks = Object.values(project.json("tricks/tricks.json").agents).map(({ loadout }) => loadout.units.join());
  expect(new Set(decks).size).toBe(1);
});

test("the deck that is advised has the bargain", THOROUGH, async () => {
  const [{ next }] = (await project.answer("balance cards.csv --games 2")).answers;
  const { stdout } = await project.ok([...next, "--games", "100", "--json"]);
  expect(JSON.parse(stdout).answers[0].headline).toMatch(/Bargain is .*too cheap/);
});

test("each agent is judged by what its own loadout offers", async () => {
  const { tables } = await project.answer("balance many.csv --games 20 --set agents.greedy.loadout.units=[t1,t2]");
  const shares = tables.balance.filter(({ feature }) => feature === "unit:t1").map(({ offered }) => offered);
  expect(shares).toEqual([expect.toSatisfy((share) => share < 0.6), 1]);
});
