// Made-up rows of worth.csv, of the kinds that are hard to draw and would take minutes to play.
import { Stream } from "../../src/contract/rng.js";

const WORDS = ["Übergroßer Feuerdrachenwächter", "Imp", "WWW MAMMOTH", "Wasserelementarbeschwörer der Tiefe", "火の竜"];

const ends = (column, value, reach) => ({
  [column]: value,
  [`${column}_low`]: value === null ? null : value - reach,
  [`${column}_high`]: value === null ? null : value + reach,
});

const verdictAt = (ratio) =>
  ratio >= 1.5 ? "dominant" : ratio >= 1.2 ? "strong" : ratio <= 0.67 ? "useless" : ratio <= 0.83 ? "weak" : "fair";

export function typeRow(unit, cost, fairCost, rest = {}) {
  return {
    variant: "default",
    unit,
    cost,
    tier: null,
    ...ends("strength", (fairCost ?? 0) / 30, 0.005),
    ...ends("fair_cost", fairCost, 0.05 * fairCost),
    ...ends("worth", 0.01, 0.02),
    verdict: verdictAt(fairCost / (cost ?? 10)),
    sure: "yes",
    ...rest,
  };
}

/** One in five is off. */
function drawn(count, costAt, nameAt = (i) => `Unit ${i}`) {
  const rng = new Stream();
  return Array.from({ length: count }, (_, i) => {
    const ratio = Math.exp((rng.next() - 0.5) * (i % 5 === 0 ? 1.7 : 0.3));
    return typeRow(nameAt(i), costAt(i), ratio * (costAt(i) ?? 10), { sure: rng.next() < 0.2 ? "no" : "yes" });
  });
}

const tiered = (unit, tier, strength, verdict = "fair") => typeRow(unit, null, 30 * strength, { tier, verdict });

export const TABLES = {
  "three types": [typeRow("Recruit", 2, 4), typeRow("Soldier", 4, 4), typeRow("Veteran", 6, 4)],
  "long names": drawn(
    40,
    (i) => 1 + (i % 7),
    (i) => `${WORDS[(i + Math.floor(i / 5)) % 5]} ${i}`,
  ),
  "a thousand types": drawn(1000, (i) => 3 + (i % 8)),
  "many at one cost": drawn(60, (i) => (i < 57 ? 3 : 5)),
  "costs from 0 to 5,000": [
    ...drawn(30, (i) => Math.round(5000 ** (i / 29))),
    typeRow("Wisp", 0, 0.7, { verdict: "strong" }),
  ],
  "no costs": drawn(30, () => null),
  "odd verdicts": [
    ...drawn(10, (i) => 2 + (i % 6)),
    typeRow("Swarm", 2, 2.1, { verdict: "strong" }),
    typeRow("Healer", 6, 2.6, { verdict: "inconclusive", sure: "no" }),
    typeRow("Ghost", 4, null, { verdict: "inconclusive", sure: "no" }),
  ],
  tiers: [
    ...Array.from({ length: 16 }, (_, i) => tiered(`Unit ${i}`, 1 + (i % 4), 0.06 * (1 + (i % 4)) + i / 600)),
    tiered("Ogre", 1, 0.17, "strong"),
    tiered("Paper Dragon", 4, 0.12, "weak"),
    tiered("Stray", null, 0.1, "inconclusive"),
  ],
  variants: ["default", "Abwechselnde Zugreihenfolge", "short"].flatMap((variant) =>
    drawn(12, (i) => 2 + (i % 7)).map((row) => ({ ...row, variant })),
  ),
};
