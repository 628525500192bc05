// Lanes as its rules are written, with lists and no cleverness: what the fast code is held against.
import fc from "fast-check";

const milli = (value) => Math.round(value * 1000);

/** Blow by blow. The queues are lists of type names, foremost first. */
export function fight(rules, mine, theirs) {
  const [a, b] = [mine, theirs].map((queue) => queue.map((type) => ({ type, hp: milli(rules.units[type].hp) })));
  const damage = ({ type }, enemy) => milli(rules.units[type].attack * (rules.units[type].against[enemy.type] ?? 1));
  while (a.length > 0 && b.length > 0 && damage(a[0], b[0]) + damage(b[0], a[0]) > 0) {
    a[0].hp -= damage(b[0], a[0]);
    b[0].hp -= damage(a[0], b[0]);
    for (const queue of [a, b]) if (queue[0].hp <= 0) queue.shift();
  }
  const w = Number(a.length > 0 && b.length === 0) - Number(b.length > 0 && a.length === 0);
  const [survivors, before] = w > 0 ? [a, mine] : w < 0 ? [b, theirs] : [[], []];
  const h = survivors.reduce((sum, { type, hp }) => sum + hp / milli(rules.units[type].hp), 0);
  const bonus =
    rules.bonusPoints * { unit: before.length, survivor: survivors.length, lane: Math.abs(w) }[rules.bonusPer];
  return { w, h, bonus, left: [a.length, b.length] };
}

export const queueOf = (units, lane) =>
  units
    .filter((unit) => unit.lane === lane)
    .sort((a, b) => a.cell - b.cell)
    .map(({ type }) => type);

const upTo = (count) => [...Array(count).keys()];
const spot = ({ lane, cell }) => `${"abcdef"[lane]}${cell}`;

/** Every first move of a turn that the documented AI, or greedy, may make in this view. */
export function firstMoves(view, { type, weights, skipBadSteps }, procedure) {
  const { rules, toMove } = view;
  const mine = view.units(toMove);
  const theirs = view.units(1 - toMove);
  const held = view.heldLanes(toMove);
  const threatened = view.heldLanes(1 - toMove);
  const lanes = upTo(rules.lanes);
  const types = Object.keys(rules.units);
  const trial = (units, lane) => fight(rules, queueOf(units, lane), queueOf(theirs, lane));
  const value = (units) =>
    lanes.reduce((sum, lane) => {
      const { w, h, bonus } = trial(units, lane);
      const stake = w > 0 ? weights.bonus * held.includes(lane) : -weights.block * threatened.includes(lane);
      return sum + stake * bonus + weights.counter * w * (1 + weights.margin * h);
    }, 0);
  const best = (options) => {
    const values = options.map(({ units }) => value(units));
    return options.filter((_, i) => values[i] >= Math.max(...values) - 1e-9);
  };
  const laneSet = (name, own) =>
    lanes.filter((lane) => {
      const isHeld = held.includes(lane);
      const isThreatened = threatened.includes(lane);
      return {
        any: true,
        untouched: true,
        held: isHeld,
        "not-held": !isHeld,
        threatened: isThreatened,
        "not-threatened": !isThreatened,
        same: lane === own,
        other: lane !== own,
      }[name];
    });
  const free = (among) =>
    among
      .flatMap((lane) => upTo(rules.cells).map((i) => ({ lane, cell: i + 1 })))
      .filter((at) => !mine.some((unit) => spot(unit) === spot(at)));
  const without = (unit) => mine.filter((other) => other !== unit);
  const movesOf = (unit, { jump, convert }) => [
    ...(jump && rules.jumpCost <= rules.actionPoints ? free(laneSet(jump, unit.lane)) : []).map((to) => ({
      text: `${spot(unit)}-${spot(to)}`,
      units: [...without(unit), { ...unit, ...to }],
    })),
    ...(convert && rules.convertCost <= rules.actionPoints ? types.filter((other) => other !== unit.type) : []).map(
      (other) => ({ text: `${spot(unit)}=${other}`, units: [...without(unit), { ...unit, type: other }] }),
    ),
  ];
  const deployments = (name) => {
    const cells = free(laneSet(name)).length > 0 ? free(laneSet(name)) : free(lanes);
    const options = cells.flatMap((to) =>
      types.map((each) => ({ text: `${each}@${spot(to)}`, units: [...mine, { ...to, type: each }] })),
    );
    return options.length > 0 ? best(options).map(({ text }) => text) : ["pass"];
  };

  if (type === "greedy") {
    const actions = best(mine.flatMap((unit) => movesOf(unit, { jump: "any", convert: true })));
    return actions.length > 0 && value(actions[0].units) > value(mine) + 1e-9
      ? actions.map(({ text }) => text)
      : deployments("any");
  }
  const { steps, deploy = "any" } = procedure;
  const onward = (taken) =>
    steps.length > 0 && taken < rules.actionPoints ? attempt(steps[taken % steps.length], taken) : deployments(deploy);
  const attempt = (step, taken) => {
    if (!step) return onward(taken + 1);
    const considered = mine.filter(({ lane }) => laneSet(step.from).includes(lane));
    const eligible = considered.filter(
      (unit) => step.unit !== "spare" || trial(without(unit), unit.lane).w >= trial(mine, unit.lane).w,
    );
    const leastUseful = best(eligible.map((unit) => ({ unit, units: without(unit) })));
    const picks = step.unit === "any" || eligible.length === 0 ? [eligible] : leastUseful.map(({ unit }) => [unit]);
    return picks.flatMap((units) => {
      const moves = best(units.flatMap((unit) => movesOf(unit, step)));
      if (moves.length === 0) return attempt(step.else, taken);
      return skipBadSteps && value(moves[0].units) < value(mine) - 1e-9
        ? onward(taken + 1)
        : moves.map(({ text }) => text);
    });
  };
  return onward(0);
}

const NAMES = ["fire", "Große Welle", "constructor", "石", "-x", "f", "g", "h"];

/** Any valid rules, from the smallest board to the largest. */
export const anyRules = fc
  .record({
    lanes: fc.integer({ min: 2, max: 6 }),
    cells: fc.integer({ min: 2, max: 8 }),
    rounds: fc.integer({ min: 4, max: 22 }),
    actionPoints: fc.integer({ min: 0, max: 4 }),
    jumpCost: fc.integer({ min: 1, max: 2 }),
    convertCost: fc.integer({ min: 1, max: 3 }),
    turnOrder: fc.constantFrom("simultaneous", "alternating", "fixed"),
    firstBattleRound: fc.integer({ min: 1, max: 4 }),
    casualties: fc.constantFrom("revive", "revive", "removed"),
    bonusPoints: fc.constantFrom(1, 0, 2.5),
    bonusPer: fc.constantFrom("unit", "survivor", "lane"),
    stats: fc.array(
      fc.tuple(
        fc.constantFrom(4, 0.3, 1, 7),
        fc.constantFrom(2, 0, 0.1, 3),
        fc.array(fc.constantFrom(1, 2, 0.5, 0), { minLength: 8, maxLength: 8 }),
      ),
      { minLength: 2, maxLength: 8, size: "max" },
    ),
  })
  .map(({ stats, ...rules }) => {
    const names = NAMES.slice(0, stats.length);
    const units = stats.map(([hp, attack, factors], i) => [
      names[i],
      { hp, attack, against: Object.fromEntries(names.map((name, j) => [name, factors[j]])) },
    ]);
    return { ...rules, frontCell: 1, reserveCell: rules.cells, units: Object.fromEntries(units) };
  });

const sideOf = (rules, queue) =>
  queue.map((type) => ({ type, ...rules.units[type], left: milli(rules.units[type].hp) }));
const factor = (unit, enemy) => unit.against[enemy.type] ?? 1;

/** One exchange of each of the other battles, to the letter. It returns whether any harm was done. */
export const EXCHANGES = {
  counter([[a], [b]]) {
    const first = factor(a, b);
    const second = factor(b, a);
    if (first <= second) a.left = 0;
    if (second <= first) b.left = 0;
    return true;
  },
  skirmish(sides) {
    const blows = sides.flatMap((side, i) =>
      side
        .filter(({ range = 1 }, place) => place < range)
        .map((unit) => {
          const target = sides[1 - i][0];
          return {
            unit,
            target,
            damage: Math.max(0, milli(unit.attack * factor(unit, target)) - milli(target.defense ?? 0)),
          };
        }),
    );
    for (const speed of [...new Set(blows.map(({ unit }) => unit.speed ?? 0))].sort((a, b) => b - a)) {
      const landing = blows.filter(({ unit }) => (unit.speed ?? 0) === speed && unit.left > 0);
      for (const { target, damage } of landing) target.left -= damage;
    }
    return blows.some(({ damage }) => damage > 0);
  },
};

export function fightOut(rules, mine, theirs) {
  let sides = [sideOf(rules, mine), sideOf(rules, theirs)];
  while (sides.every(({ length }) => length > 0) && EXCHANGES[rules.battle](sides))
    sides = sides.map((side) => side.filter(({ left }) => left > 0));
  const winner = sides[0].length > 0 === sides[1].length > 0 ? null : Number(sides[0].length === 0);
  return { winner, health: (sides[winner] ?? []).reduce((sum, { left, hp }) => sum + left / milli(hp), 0) };
}
