import { describe, expect, test } from "vitest";
import { alphabeta } from "../../src/agents/alphabeta.js";
import { hasShortKey } from "../../src/contract/conformance/short-key.js";
import { Stream } from "../../src/contract/rng.js";
import { whyPlayDiffers } from "../../src/store/corrections.js";
import { Project } from "../support/command.js";

/** A game whose state is plain data. Its parts name nothing outside them, so that they can be written to a module. */
function gameOf({ start, toMove, moves, play, weights, evaluate = () => 0, key }) {
  const stateOf = (data) => ({
    get toMove() {
      return toMove?.(data) ?? data.seat;
    },
    get outcome() {
      return data.winner === undefined ? undefined : { winner: data.winner };
    },
    legalMoves: () => moves(data),
    play: (move) => void (data = { ...data, ...play(data, move) }),
    clone: () => stateOf(data),
    evaluate: (seat) => (seat === 0 ? 1 : -1) * evaluate(data),
    ...(weights && { chanceWeights: () => weights(data) }),
    ...(key && { key: () => key(data) }),
  });
  return { name: "toy", metrics: [], start: () => stateOf({ seat: 0, ...start }) };
}

function projectOf(parts, agents) {
  const members = Object.entries(parts).map(([name, part]) => `${name}: ${part.call ? part : JSON.stringify(part)}`);
  return new Project({
    "game.mjs": `import { defineGame, z } from "sparring";
      export default defineGame({ rules: z.object({}), ...(${gameOf})({ ${members.join()} }) });`,
    "c.json": { game: "./game.mjs", agents, games: 100 },
  });
}

function choice(parts, options) {
  const game = gameOf(parts);
  const type = alphabeta(game);
  return type.create(type.options.parse(options), { rules: {}, seat: 0 }).choose(game.start(), new Stream(1));
}

/** A step gains 1. A leap gains 4, and then each of some rolls may end in a fall. */
const cliff = (rolls, odds) => ({
  start: { lead: 0, turns: 0, due: 0, rolls, odds },
  toMove: ({ due, seat }) => (due > 0 ? "chance" : seat),
  moves: ({ due }) => (due > 0 ? ["lands", "falls"] : ["leap", "step"]),
  weights: ({ odds }) => odds,
  evaluate: ({ lead }) => lead,
  play: (data, move) => {
    const lead = data.lead + (1 - 2 * data.seat) * ({ leap: 4, step: 1 }[move] ?? 0);
    const due = move === "leap" ? data.rolls : Math.max(0, data.due - 1);
    if (move === "falls") return { winner: 1 - data.seat };
    if (due > 0) return { lead, due };
    const winner = data.turns < 29 ? undefined : lead === 0 ? null : Number(lead < 0);
    return { lead, due, winner, turns: data.turns + 1, seat: 1 - data.seat };
  },
});

describe("alphabeta, where there is luck,", () => {
  const limits = [1, 2, 3, 4, 5, 6].map((depth) => ({ depth })).concat({}, { nodes: 50 });

  test.each(limits)("takes a tiny risk for a large gain, with %j", (options) =>
    expect(choice(cliff(1, [299, 1]), options)).toBe("leap"),
  );

  test.each(limits)("does so if the luck takes three rolls, with %j", (options) =>
    expect(choice(cliff(3, [999, 1]), options)).toBe("leap"),
  );

  test.each(limits)("leaves a large risk, with %j", (options) =>
    expect(choice(cliff(1, [1, 1]), options)).toBe("step"),
  );

  test("counts a rare large gain in full", () => {
    const lottery = {
      start: { lead: 0 },
      toMove: ({ isDrawing, seat }) => (isDrawing ? "chance" : seat),
      moves: ({ isDrawing, seat }) => (isDrawing ? [100, 0] : seat === 0 ? ["ticket", 3] : [0]),
      weights: () => [1, 9],
      evaluate: ({ lead }) => lead,
      play: ({ lead }, move) =>
        move === "ticket" ? { isDrawing: true } : { isDrawing: false, lead: lead + move, seat: 1 },
    };
    expect(choice(lottery, { depth: 2 })).toBe("ticket");
  });

  test("comes to an end in a run of luck that doesn't", () =>
    expect(choice(cliff(Infinity, [1, 0]), { depth: 2 })).toBe("leap"));

  test("beats random on the cliff", async () => {
    const project = projectOf(cliff(1, [299, 1]), { ab: { type: "alphabeta", depth: 4 }, random: { type: "random" } });
    expect((await project.answer("run c.json")).tables.summary[0].score).toBeGreaterThan(0.85);
  });

  test("plays other games than under playVersion 2, but not in the built-in games", () => {
    expect(whyPlayDiffers(2, "./game.mjs", [{ type: "alphabeta" }])).toContain("alphabeta was corrected");
    expect(whyPlayDiffers(2, "mill", [{ type: "alphabeta" }])).toBeUndefined();
  });
});

/** Three of one's own numbers that sum to 15 win. It is noughts and crosses, on a magic square. */
const fifteen = (key) => ({
  start: { own: [[], []] },
  moves: ({ own }) => [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((n) => !own.flat().includes(n)),
  play: ({ own, seat }, n) => {
    const wins = own[seat].some((a) => own[seat].some((b) => a < b && a + b + n === 15));
    const winner = wins ? seat : own.flat().length === 8 ? null : undefined;
    return { own: own.with(seat, [...own[seat], n]), seat: 1 - seat, winner };
  },
  key,
});
const takenOnly = ({ own }) => own.flat().sort().join();
const owned = ({ own }) => own.map((numbers) => numbers.toSorted().join("")).join();
const mirrored = ({ own }) =>
  [(n) => n, (n) => 10 - n].map((turn) => own.map((numbers) => numbers.map(turn).sort().join("")).join()).sort()[0];

/** Each takes 20 of 60 numbers, and the higher sum wins. Random games of it hardly ever meet. */
const draft = (key) => ({
  start: { lead: 0, left: Array.from({ length: 60 }, (_, i) => i) },
  moves: ({ left }) => left,
  play: ({ lead, left, seat }, n) => {
    const now = lead + (seat === 0 ? n : -n);
    const winner = left.length > 21 ? undefined : Number(now < 0);
    return { lead: now, left: left.filter((each) => each !== n), seat: 1 - seat, winner };
  },
  key,
});

describe("a key", () => {
  const isShort = (parts, moves) => hasShortKey(gameOf(parts), {}, () => moves-- > 0);

  test.each([
    ["who owns what", fifteen(takenOnly)],
    ["the score of a large game", draft(({ left }) => left.join())],
    ["the score of a game with luck", { ...cliff(1, [299, 1]), key: ({ seat, due }) => `${seat} ${due}` }],
  ])("is soon found to lack %s", (_, parts) => expect(isShort(parts, 3000)).toBe(true));

  test.each([
    ["another order of moves", fifteen(owned)],
    ["mirrored positions", fifteen(mirrored)],
    ["equal scores", draft(({ left, lead }) => `${left} ${lead}`)],
    ["earlier and later turns", { ...cliff(1, [299, 1]), key: ({ seat, due, lead }) => `${seat} ${due} ${lead}` }],
  ])("may merge %s", (_, parts) => expect(isShort(parts, 50_000)).toBe(false));

  const agents = { ab: { type: "alphabeta", depth: 3 }, random: { type: "random" } };

  test("that is too short fails `check`", async () =>
    expect(await projectOf(fifteen(takenOnly), agents).refuses("check c.json")).toContain("key() is equal"));

  test("that is too short stops a run of alphabeta", async () =>
    expect((await projectOf(fifteen(takenOnly), agents).exits(4, "run c.json")).stderr).toContain("key() is equal"));

  test.each(["check", "run"])("that merges mirrored positions passes `%s`", async (command) =>
    expect((await projectOf(fifteen(mirrored), agents).ok(`${command} c.json`)).stderr).not.toContain("key()"),
  );
});
