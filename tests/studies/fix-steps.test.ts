import { describe, expect, test } from "vitest";
import { Stepping } from "../../src/studies/fix/stepping.js";
import { Project } from "../support/command.js";
import { moduleWith } from "../support/own-units.js";

const FIX = "balance c.json --workers 1 --games 100 --fix --budget 30000";
const SHEET = "name,power,cost\nA,2,2\nB,3,3\nC,4,4\nD,5,5\nE,6,6\nF,8,8\nG,4,4\nDragon,40,2";

/** A game in which each card of a deck adds this much to a random score. The deck shifts the luck too, so that it always matters. */
const gameWhere = (gain, sheet = SHEET) =>
  new Project({
    "g.mjs": moduleWith(
      `units: z.object({ power: z.number(), cost: z.number() }), playGame: ({ rules, decks, rng }) => ({ scores: decks.map((deck) => deck.map((name) => rules.units[name]).reduce((sum, { power, cost }) => sum + ${gain}, 10 * ((rng.next() + deck.reduce((sum, name) => sum + name.charCodeAt(0) / 7, 0)) % 1))) })`,
    ),
    "u.csv": sheet,
    "c.json": { game: "./g.mjs", rules: { units: "u.csv", deck: 3 }, agents: { player: {} } },
  });

describe("--fix, on a game's own units", () => {
  test("comes back from a fair value to about the smallest change", async () => {
    const { tables } = await gameWhere("(power > 24 ? 4 : 0)").answer(`${FIX} --lock *.cost`);
    expect(tables.fixes).toEqual([{ unit: "Dragon", stat: "power", old: 40, new: expect.toBeOneOf([22, 23, 24]) }]);
  });

  test.each(["", " --lock *.power"])("crosses prices that change nothing%s", async (lock) => {
    const { tables } = await gameWhere("(power > 24 && cost < 9 ? 4 : 0)").answer(FIX + lock);
    expect(tables.fixes).toEqual([{ unit: "Dragon", stat: "cost", old: 2, new: 9 }]);
  });

  test("rather moves another number than sets a price far above all others", async () => {
    const { tables } = await gameWhere("(power > 24 ? 6 - cost / 10 : 0)").answer(FIX);
    expect(tables.fixes.map(({ stat }) => stat)).toEqual(["power"]);
  });

  test("goes on where a step has too few games to show that decks count", async () => {
    const project = gameWhere("(power > 8 ? 4 : 0)", SHEET.replace("40,2", "400,2"));
    expect((await project.answer(FIX.replace("30000", "6000"))).outcome).toBe("fixed");
  });

  test("goes back to a fair value where the budget ends on an unfair trial", async () => {
    const dial = { stat: "power", old: 40, step: 1, least: 1, most: Infinity, ends: [1, 40], isPrice: false };
    const stepping = new Stepping({ settingsWith: () => Promise.resolve({}) }, new Map([["Dragon", [dial]]]));
    const appraisalAt = (value) => {
      const worth = { value, low: value - 0.01, high: value + 0.01, variance: 0.005 ** 2 };
      const cuts = { decks: [-0.2, -0.1, 0.1, 0.2] };
      return { types: [{ name: "Dragon", verdict: value < 0.1 ? "fair" : "strong", worth, off: 10 * value, cuts }] };
    };
    await stepping.step({}, appraisalAt(0.15));
    const fair = stepping.edits;
    await stepping.step({}, appraisalAt(0.01));
    expect(stepping.edits).not.toEqual(fair);
    stepping.settle(appraisalAt(0.12));
    expect(stepping.edits).toEqual(fair);
  });

  test("advises no larger budget once it has tried every number", async () => {
    const { answers } = await gameWhere("(power > 24 ? 4 : 0)").answer(`${FIX} --lock *.power`);
    expect(answers[0]).toMatchObject({ kind: "no-fix", next: null });
  });

  test("keeps the locks in each further search that it advises", async () => {
    const { answers } = await gameWhere("(power > 24 ? 4 : 0)").answer(
      `${FIX} --lock Dragon A --free-counters --out o`,
    );
    const searches = answers.flatMap(({ next }) =>
      next?.includes("--fix") ? next.slice(next.indexOf("--fix")).join(" ") : [],
    );
    expect(new Set(searches)).toEqual(new Set(["--fix --lock Dragon A --free-counters"]));
  });
});
