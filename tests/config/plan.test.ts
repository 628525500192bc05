import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseSet } from "../../src/config/overrides.js";
import { loadPlan } from "../../src/config/load.js";
import { InputError } from "../../src/contract/errors.js";
import { LANES, Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const load = (files, ...sets) => {
  const project = new Project(files);
  return loadPlan(project.path("c.json"), sets.map(parseSet));
};
const planOf = (changes, ...sets) => load({ "c.json": { ...LANES, ...changes } }, ...sets);
const refusal = (loading) =>
  loading.then(
    () => expect.unreachable(),
    (error) => (expect(error).toBeInstanceOf(InputError), error.message),
  );

describe("errors", () => {
  test("come all at once, each with file, line, path and the nearest name", async () => {
    const text = `{
      "game": "lanes", "gamse": 10,
      "rules": { "turnOrder": "alternate", "rounds": 0 },
      "agents": {
        "a": { "type": "documented", "weights": { "bonnus": 1 },
               "dispatch": { "1-1": "defend-on" } },
        "b": { "type": "randm" }
      },
      "seed": 1, "seed": 2,
      "matchups": [["a", "bb"]]
    }`;
    const lines = (await refusal(load({ "c.json": text }))).split("\n").map((line) => line.replace(/^.*c\.json/, ""));
    expect(lines.sort()).toEqual([
      ':10: matchups.0.1: unknown agent "bb"; did you mean "b"?',
      ':2: gamse: unknown key "gamse"; did you mean "game"?',
      ":3: rules.rounds: expected at least 1, found 0",
      ':3: rules.turnOrder: expected "simultaneous", "alternating" or "fixed", found "alternate"; did you mean "alternating"?',
      ':5: agents.a.weights.bonnus: unknown key "bonnus"; did you mean "bonus"?',
      ':6: agents.a.dispatch.1-1: unknown procedure "defend-on"; did you mean "defend-one"?',
      ':7: agents.b.type: unknown agent type "randm"; did you mean "random"?',
      ':9: seed: duplicate key "seed"',
    ]);
  });

  test.each([
    ['{ "game": “lanes” }', "typographic quotes"],
    ['{ "seed": 0,5 }', "0,5 has a decimal comma"],
    ["{ 'game': 1 }", "single quotes"],
    ['{\u00a0"game": 1 }', "U+00A0"],
    ['{ "game": "C:\\games\\x.ts" }', "lone backslash"],
    ['{ "a": 1 "b": 2 }', "expected a comma"],
    ["", "it is empty"],
    ["7", "expected an object"],
    ["[]", "RPG Maker"],
    ["[".repeat(100_000), "limit of 40"],
    [" ".repeat(5 * 2 ** 20), "limit of 4 MB"],
    ['{ "game": "lanes", "agents": { "__proto__": { "type": "random" } } }', "reserved"],
  ])("in a text name their cause (%#)", async (text, cause) =>
    expect(await refusal(load({ "c.json": text }))).toContain(cause),
  );

  test.each([
    [
      { variants: { short: { "rules.cells": 3 } } },
      /variants\.short\.rules\.cells: rules\.reserveCell: expected at most cells \(3\)/,
    ],
    [{ sweep: { "rules.lanes": [2, 7] } }, /sweep\.rules\.lanes: expected at most .*6, found 7/],
    [{ sweep: { seed: [1, 2] } }, /only rules, agents and randomOpening/],
    [{ sweep: { "agents.gredy.mistakeRate": [0] } }, /did you mean "greedy"/],
    [{ sweep: { "rules.rounds": { from: 1, to: 5, step: 0 } } }, /"step" must lead/],
    [{ sweep: { "rules.bonusPoints": { from: 0, to: 1e9, step: 0.001 } } }, /more than the limit of 20,000/],
    [{ games: 1e10 }, /limit of 2,000,000,000/],
    [
      { agents: Object.fromEntries(Array.from({ length: 201 }, (_, i) => [`a${i}`, { type: "random" }])) },
      /limit of 200/,
    ],
    [{ agents: { "a.b": { type: "random" }, 12: { type: "random" } } }, /all digits[^]*contain a dot/],
    [{ agents: { a: { type: "random", without: ["unit:fyre"] } } }, /without\.0: .*did you mean "unit:fire"/],
    [{ agents: { a: { type: "alphabeta" } } }, /alphabeta needs to see the whole position/],
    [{ game: "mill" }, /"documented" knows only the game lanes/],
    [
      { agents: { a: { type: "exploiter", model: { type: "greedy", wieghts: {} } } } },
      /agents\.a\.model\.wieghts: .*"weights"/,
    ],
    [
      { rules: { units: { a: { hp: 1, attack: 1, against: { c: 2 } }, b: { attack: 1 } } } },
      /unknown unit type "c"[^]*b\.hp: missing/,
    ],
    [{ gate: { checks: [{ type: "sprd" }] } }, /did you mean "sprt"/],
  ])("%#: %s", async (changes, message) => expect(await refusal(planOf(changes))).toMatch(message));

  test("a cycle of extends is spelled out", async () => {
    expect(await refusal(load({ "c.json": { extends: "./d.json" }, "d.json": { extends: "./c.json" } }))).toMatch(
      /a cycle: .*c\.json → .*d\.json → .*c\.json/,
    );
  });

  test("one in an extended file, or in --set, is placed there", async () => {
    const files = { "c.json": { extends: "sub/base.json" }, "sub/base.json": { ...LANES, seed: "x" } };
    expect(await refusal(load(files, "rules.lanes=9"))).toMatch(
      /base\.json:\d+: seed: [^]*--set rules\.lanes=9: rules\.lanes: /,
    );
  });
});

test("extends merges objects, removes by null, and replaces lists, units and retyped agents", async () => {
  const units = (...names) => Object.fromEntries(names.map((name) => [name, { hp: 1, attack: 1 }]));
  const base = {
    game: "lanes",
    rules: { rounds: 5, units: units("a", "b") },
    agents: {
      x: { type: "documented", weights: { bonus: 7 } },
      y: { type: "documented", skipBadSteps: true },
      z: { type: "random" },
    },
  };
  const over = {
    extends: "./base.json",
    rules: { units: units("c", "d") },
    agents: { x: { weights: { block: 8 } }, y: { type: "random" }, z: null },
  };
  const { config } = await load({ "base.json": base, "c.json": over });
  expect(config.rules.rounds).toBe(5);
  expect(Object.keys(config.rules.units)).toEqual(["c", "d"]);
  expect(Object.keys(config.agents)).toEqual(["x", "y"]);
  expect(config.agents.x.weights).toMatchObject({ bonus: 7, block: 8, counter: 1 });
  expect(config.agents.y).toEqual({ type: "random", mistakeRate: 0, without: [] });
});

test("a dotted path changes one value and leaves the defaults around it", async () => {
  const sets = [
    "rules.units.fire.attack=3",
    "agents.documented.procedures.hold-two.deploy=any",
    "agents.documented.dispatch.1-1=regroup",
  ];
  const { rules, agents } = (await planOf({}, ...sets)).config;
  expect(rules.units.fire).toEqual({ hp: 4, attack: 3, against: { plant: 2, water: 0.5 } });
  expect(Object.keys(rules.units)).toEqual(["fire", "water", "plant"]);
  expect(agents.documented).toMatchObject({
    dispatch: { "1-1": "regroup" },
    procedures: { "hold-two": { deploy: "any", steps: [{ jump: "held" }] } },
  });
});

test("variants keep the file's order and multiply with the sweep", async () => {
  const text = `{ "game": "lanes", "agents": { "a": { "type": "random" } }, "games": 7,
    "variants": { "9": { "rules.rounds": 9 }, "3": {} }, "sweep": { "rules.bonusPoints": { "from": 0.1, "to": 0.3, "step": 0.1 } } }`;
  const { variants, matchups, config } = await load({ "c.json": text });
  expect(variants.map(({ settings: { rules } }) => `${rules.rounds} ${rules.bonusPoints}`)).toEqual([
    "9 0.1",
    "9 0.2",
    "9 0.3",
    "8 0.1",
    "8 0.2",
    "8 0.3",
  ]);
  expect(variants[2].name).toBe("9, rules.bonusPoints=0.3");
  expect(matchups).toEqual([["a", "a"]]);
  expect(config.games).toBe(8);
});

test("a resolved config resolves to itself", async () => {
  const { config } = await planOf({
    variants: { hot: { "rules.units.fire.attack": 3 } },
    agents: { x: { type: "exploiter" } },
  });
  expect((await load({ "c.json": config })).config).toEqual(config);
});

test("a config reads the same however it was saved", async () => {
  const text =
    '{ // für 石\n"game": "lanes",\n"agents": { "Große Wölfin €": { "type": "random", }, "constructor": { "type": "random" } } }';
  const utf16 = Buffer.from(`\uFEFF${text}`, "utf16le");
  const windows = Buffer.from(text.replace("€", "\x80").replace("石", ""), "latin1");
  for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`, utf16, Buffer.from(utf16).swap16(), windows]) {
    expect((await load({ "c.json": saved })).matchups).toEqual([["Große Wölfin €", "constructor"]]);
  }
});

test("no dotted path or value gets past as anything but a config or a refusal", THOROUGH, async () => {
  const keys = [
    "rules",
    "agents",
    "units",
    "fire",
    "documented",
    "weights",
    "procedures",
    "regroup",
    "steps",
    "0",
    "type",
    "dispatch",
    "against",
    "without",
    "variants",
    "sweep",
    "matchups",
    "gate",
    "tune",
    "constructor",
    "__proto__",
    "prototype",
    "toString",
    "",
  ];
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }).map((json) => JSON.stringify(json)),
    fc.constantFrom("null", "random", "{}", "[]", '{"a":null}'),
  );
  const prefix = fc.constantFrom([], ["rules"], ["rules", "units"], ["agents", "documented"]);
  await fc.assert(
    fc.asyncProperty(prefix, fc.array(fc.constantFrom(...keys), { maxLength: 3 }), value, async (start, rest, text) => {
      const loading = (async () => loadPlan(LANES, [parseSet(`${[...start, ...rest].join(".")}=${text}`)]))();
      await loading.catch((error) => {
        expect(error).toBeInstanceOf(InputError);
        expect(error.message).not.toMatch(/Cannot read|is not a function|is not iterable/);
      });
      expect(Object.keys(Object.prototype)).toEqual([]);
    }),
    { numRuns: 1500 },
  );
});

test.each([[{ "rules.cells": 3, "rules.rounds": 5 }], [{ "rules.rounds": 5, "rules.cells": 3 }]])(
  "a problem at a key that no change names is placed at the change that caused it: %j",
  async (short) => {
    const config = { ...LANES, rules: { reserveCell: 4 }, variants: { short } };
    await expect(loadPlan(config)).rejects.toThrow("variants.short.rules.cells: rules.reserveCell");
  },
);
