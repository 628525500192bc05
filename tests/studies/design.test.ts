import { describe, expect, test } from "vitest";
import { balance, tune } from "../../dist/index.js";
import { metagameOf } from "../../src/studies/balance/metagame.js";
import { ask, LANES, Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const greedy = { game: "lanes", agents: { greedy: { type: "greedy" } }, games: 2400 };
const verdicts = ({ tables }) => Object.fromEntries(tables.balance.map(({ feature, verdict }) => [feature, verdict]));

describe("balance", () => {
  test("singles out no type of the default table", async () => {
    const result = await ask("balance", greedy);
    expect(verdicts(result)).toMatchObject({ "unit:fire": "fair", "unit:water": "fair", "unit:plant": "fair" });
    expect(result.tables.seats[0]).toMatchObject({ verdict: "fair", half_time_leader_wins: expect.closeTo(0.62, 1) });
    expect(result.tables.duels[1]).toMatchObject({ unit: "fire", enemy: "water", result: "loses", health_lead: -0.75 });
  });

  test("names a dominant type and a useless one", THOROUGH, async () => {
    expect(verdicts(await ask("balance", greedy, { "rules.units.fire.attack": 4 }))["unit:fire"]).toBe("dominant");
    expect(
      verdicts(await ask("balance", greedy, { "rules.units.dud": { hp: 1, attack: 0 }, games: 4000 })),
    ).toMatchObject({ "unit:dud": "useless", "unit:fire": "fair" });
  });

  test("says where a verdict depends on the agent, and where the seat decides", THOROUGH, async () => {
    const both = { ...greedy, agents: { random: { type: "random" }, ...greedy.agents }, games: 1200 };
    expect(
      (await ask("balance", both)).answers.map(({ headline, evidence }) => `${headline} ${evidence}`).join("\n"),
    ).toMatch(
      /disagree on “jump”: the verdict of greedy is “fair”.*For random it is “useless”[^]*greedy is the strongest/,
    );
    expect((await balance(greedy, { games: 400, set: { "rules.turnOrder": "fixed" } })).tables.seats[0].verdict).toBe(
      "favours seat 2",
    );
  });

  test("finds a cycle and its mix", () => {
    const meetings = [
      [0, 1, 0.7],
      [0, 2, 0.35],
      [1, 2, 0.8],
    ].map(([first, second, value]) => ({ first, second, score: { value, variance: 1e-4 } }));
    expect(metagameOf(["a", "b", "c"], meetings)).toMatchObject({
      shares: [6 / 13, 3 / 13, 4 / 13].map((share) => expect.closeTo(share, 6)),
      cycle: ["a", "b", "c"],
    });
  });
});

describe("tune", () => {
  const weight = (name) => [`agents.tuned.weights.${name}`, { min: 0, max: 10 }];
  const strongest = (parameters, budget) => ({
    ...LANES,
    agents: { tuned: { type: "documented" }, ...LANES.agents },
    tune: { parameters, agent: "tuned", against: ["documented"], budget },
  });

  test(
    "finds stronger weights, validates them, and writes a config that runs from its new place",
    THOROUGH,
    async () => {
      const config = {
        ...strongest(Object.fromEntries(["bonus", "counter"].map(weight)), 16_000),
        rules: { units: "./units.csv" },
        variants: { usual: { "rules.units": "./units.csv" } },
      };
      const project = new Project({
        "c.json": config,
        "units.csv": "name,hp,attack,a,b,c\na,4,2,,0.5,2\nb,4,2,2,,0.5\nc,4,2,0.5,2,\n",
      });
      const result = await project.answer("tune c.json");
      expect(result).toMatchObject({
        outcome: "gain",
        tables: {
          validation: [
            { opponent: "documented", verdict: "better" },
            { opponent: "greedy", tuned_against: "no" },
          ],
        },
      });
      expect(result.games).toBeLessThanOrEqual(16_000);
      const brief = "tune c.json --out brief --set tune.budget=600 --workers";
      expect(await project.answer(`${brief} 2`)).toEqual(await project.answer(`${brief} 1`));
      expect(
        (await project.answer("run results/c-tune/tuned.json --games 4000")).tables.summary[0].score,
      ).toBeGreaterThan(0.53);
    },
  );

  test("says so when it finds no gain", THOROUGH, async () => {
    // Without bonus points there is nothing to block.
    const result = await ask("tune", strongest(Object.fromEntries([weight("block")]), 3000), {
      "rules.bonusPoints": 0,
    });
    expect(result).toMatchObject({ outcome: "no gain", values: { "agents.tuned.weights.block": 2 } });
    expect(result.tables.parameters[0].matters).not.toBe("yes");
  });

  test("makes an easy AI, keeps whole numbers whole, and avoids invalid points", THOROUGH, async () => {
    const parameters = { "agents.documented.mistakeRate": { min: 0, max: 1 }, "rules.reserveCell": { min: 1, max: 7 } };
    const result = await ask("tune", {
      ...LANES,
      tune: {
        parameters,
        targets: [{ agent: "documented", opponent: "greedy", column: "score", value: 0.35, tolerance: 0.04 }],
        budget: 14_000,
      },
    });
    expect(result.outcome).toBe("targets met");
    expect([3, 4, 5]).toContain(result.values["rules.reserveCell"]);
  });

  test("brings a dominant type back, and admits a target out of reach", THOROUGH, async () => {
    const parameters = { "rules.units.fire.attack": { min: 1, max: 5, step: 0.25 } };
    const fair = await ask(
      "tune",
      { ...greedy, tune: { parameters, targets: [{ balance: "units", agent: "greedy" }], budget: 24_000 } },
      { "rules.units.fire.attack": 4 },
    );
    expect(fair.outcome).toBe("targets met");
    expect(fair.tables["tuned-units"][0]).toMatchObject({
      name: "fire",
      attack: fair.values["rules.units.fire.attack"],
      plant: 2,
    });
    const targets = [{ agent: "greedy", opponent: "greedy", column: "draw_rate", value: 0.9 }];
    expect((await tune({ ...greedy, tune: { parameters, targets, budget: 400 } })).outcome).toBe("targets missed");
  });

  test("refuses a path that leads nowhere, and a budget that is too small", async () => {
    await expect(tune(strongest(Object.fromEntries([weight("bonnus")]), 4000))).rejects.toThrow(
      /tune\.parameters.*did you mean "bonus"/,
    );
    await expect(tune(strongest(Object.fromEntries([weight("bonus")]), 10))).rejects.toThrow(
      /tune\.budget: expected at least/,
    );
  });
});

test(
  "claims: the opening depends on the opponent, the order is refuted, and a decisive seat gives no verdict",
  THOROUGH,
  async () => {
    const { tables } = await ask("claims --against=documented,greedy", { ...LANES, games: 2400 });
    const verdict = (claim) => tables.claims.find((row) => row.claim === claim);
    const variants = { fixed: { "rules.turnOrder": "fixed" } };
    const { claims } = (await ask("claims --against=documented", { ...LANES, games: 800, variants, judgeBy: "wins" }))
      .tables;
    expect([1, 2, 4].map((claim) => verdict(claim).verdict)).toEqual(["depends", "supported", "supported"]);
    expect(verdict(3).reason).toMatch(/^Against documented( \(refuted\))?, “weights/);
    expect(claims.find(({ claim, variant }) => claim === 1 && variant === "fixed")).toMatchObject({
      verdict: "inconclusive",
      reason: expect.stringContaining("seat 2 wins nearly every game"),
    });
    expect(tables.evidence.filter(({ claim }) => claim === 2).map(({ measure }) => measure)).toContain(
      "margin after round 3",
    );
    const shares = tables.situations.filter(({ opponent }) => opponent === "greedy").map((row) => row.share_of_turns);
    expect(shares.reduce((sum, share) => sum + share)).toBeCloseTo(1, 4);
  },
);
