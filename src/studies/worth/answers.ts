import { finding, moreGames, NO_ADVICE, noSearchVerdict, type Rerun, sentences } from "../../engine/answers.js";
import type { Doubt } from "../../engine/evidence.js";
import type { Answer, Next } from "../../output/answer.js";
import { decimalsFor, plainNumber, signed, withInterval } from "../../output/numbers.js";
import { under } from "../../output/words.js";
import { fromScore, gainInWords, WINS } from "../../runner/tally/measure.js";
import { gamesOf } from "../../runner/tally/tally.js";
import { groupsOf } from "../../util/lists.js";
import { counted, grouped, someOf } from "../../util/text.js";
import { reservationAdvice } from "../balance/reservations.js";
import { type Appraisal, budgetToBeSure, type Question } from "./appraise.js";
import { deckAdvice, deckEvidence, deckFault, deckHeadline, effectOf } from "./deck-words.js";
import type { Measures } from "./experiments.js";
import { inSteps, USUAL_COST } from "./prices.js";
import { type DealtTable, openersOf } from "./table.js";
import { byHowFarOff, isExcused, isOff, isTooStrong, type TypeVerdict } from "./verdicts.js";

/** So many types get a finding of their own before the one on the whole table, and so many in all. */
const LEADING = 3;
const MOST_SINGLED_OUT = 8;
const MOST_NAMED = 5;

/** An appraisal, and the commands that go on from it. */
export interface Judged {
  readonly question: Question;
  readonly appraisal: Appraisal;
  readonly rerun: Rerun;
  /** The search for a fair table. */
  readonly fix: Next;
  /** What no number of games would clear up about a type. */
  reservationOn(type: TypeVerdict): Doubt | undefined;
}

/** No price is known more exactly than this. */
export const about = (value: number): string => plainNumber(Number(value.toPrecision(2)));

const FAULTS: Readonly<Record<DealtTable["kind"], Readonly<Record<string, string>>>> = {
  priced: { dominant: "far too cheap", strong: "too cheap", weak: "too dear", useless: "far too dear" },
  tiered: { strong: "too strong for", weak: "too weak for" },
  equal: { dominant: "far too strong", strong: "too strong", weak: "too weak", useless: "far too weak" },
};

function headlineOf(type: TypeVerdict, { kind }: DealtTable, { decks }: Measures): string {
  const { name, cost = 0, tier, fairCost, tiersOff, worth, verdict, isRaised, sure } = type;
  const fault = `${sure ? "" : "probably "}${FAULTS[kind][verdict]}`;
  const fair = about(fairCost?.value ?? 0);
  if (kind === "tiered")
    return `${name} is ${fault} tier ${tier}, by about ${about(Math.abs(tiersOff?.value ?? 0))} tiers.`;
  if (isRaised)
    return `${name} is ${fault} in real play: having it in the deck adds ${gainInWords(worth.value, decks)}.`;
  if (kind === "equal")
    return `${name} is ${fault}: it is worth about ${fair}, where the middle type is worth ${USUAL_COST}.`;
  return `${name} costs ${plainNumber(cost)}, and is worth about ${fair}: it is ${fault}.`;
}

function adviceOf({ name, cost, fairCost, verdict, isRaised }: TypeVerdict, table: DealtTable): string {
  const { kind, step, firstIncome } = table;
  const [stats, price] = isTooStrong(verdict) ? ["weaken", "Raise"] : ["strengthen", "Lower"];
  if (kind === "tiered") return `Move it to another tier, or ${stats} it.`;
  const fitting = inSteps(fairCost?.value ?? 0, step);
  if (isRaised && !(fitting > (cost ?? Infinity))) {
    const cure = openersOf(table).includes(name)
      ? `Few types can be bought with the ${plainNumber(firstIncome)} gold of round 1, so add such types, or raise the income.`
      : "Weaken it.";
    return `Its strength alone doesn't show that: the verdict goes by its worth in a deck. ${cure}`;
  }
  if (kind === "equal") return `Unless that is meant, ${stats} it.`;
  const why = isRaised ? "The verdict goes by its worth in a deck. " : "";
  return fitting > 0
    ? `${why}${price} its cost to ${plainNumber(fitting)}, or ${stats} it.`
    : "No price fits it, so strengthen it.";
}

function evidenceOf({ fairCost, strength, worth, tiersOff }: TypeVerdict, { armies, decks }: Measures): string {
  return [
    tiersOff && `It lies ${withInterval(tiersOff, 1, signed)} tiers off the trend.`,
    !tiersOff && fairCost && `Its fair cost is ${withInterval(fairCost, Math.min(3, decimalsFor(fairCost)))}.`,
    `One such unit adds ${armies.words.difference(fromScore(strength, armies))} ${armies === WINS ? "of score" : "to the lead"}.`,
    `In a deck it makes ${decks.words.difference(fromScore(worth, decks), true)} against an average type.`,
  ]
    .filter(Boolean)
    .join(" ");
}

const namesOf = (types: readonly TypeVerdict[]): string =>
  someOf(
    types.map(({ name }) => name),
    MOST_NAMED,
  );

/** A headline has room for few names. */
const subjectOf = (types: readonly TypeVerdict[], more = ""): string =>
  types.length > 3
    ? `${grouped(types.length)} ${more}types are`
    : `${namesOf(types)} ${types.length > 1 ? "are" : "is"}`;

/** Each type with its fair cost, or with how far it is off its tier. */
function figuresOf(types: readonly TypeVerdict[], { question, appraisal }: Judged): string {
  const told = types.map((type) => {
    const { name, cost, fairCost, tiersOff } = type;
    if (!question.table.hasArmies) return `${name} ${effectOf(type, appraisal.measures.decks)}`;
    if (tiersOff) return `${name} is ${signed(tiersOff.value, 1)} tiers off`;
    const price = cost === undefined ? "" : ` costs ${plainNumber(cost)} and`;
    return fairCost ? `${name}${price} is worth ${about(fairCost.value)}` : `${name} has no figure`;
  });
  const rest = told.length > MOST_NAMED ? `; worth.csv has the other ${grouped(told.length - MOST_NAMED)}` : "";
  return `${told.slice(0, MOST_NAMED).join("; ")}${rest}.`;
}

/** What would make the verdicts on these types sure, or else mend them. */
function sequelOf(types: readonly TypeVerdict[], judged: Judged): Pick<Answer, "advice" | "next"> {
  const { question, appraisal, rerun, fix } = judged;
  const reservation = types.map(judged.reservationOn).find(Boolean);
  if (reservation) return reservationAdvice(reservation, rerun);
  if (types.every(({ sure }) => sure)) return types.some(isOff) ? { advice: null, next: fix } : NO_ADVICE;
  return moreGames(budgetToBeSure(types, appraisal, question.table), question.budget, rerun, (games) => [
    "--budget",
    String(games),
  ]);
}

function typesAnswer(types: readonly TypeVerdict[], [headline, advice, evidence]: string[], judged: Judged): Answer {
  const sequel = sequelOf(types, judged);
  return finding("unit-verdict", under(judged.question.variant.name, headline), evidence, {
    advice: sentences(advice, sequel.advice),
    next: sequel.next,
    sure: types.every(({ sure }) => sure),
  });
}

function abilityAnswer(type: TypeVerdict, { question, appraisal }: Judged): Answer {
  const { name, cost = USUAL_COST, fairCost, tiersOff } = type;
  if (!question.table.hasArmies) {
    const headline = `${name} has an ability that wasn't played, and without that it ${effectOf(type, appraisal.measures.decks)}.`;
    const advice = "It is fair if you think that ability worth as much.";
    return finding(
      "unit-ability",
      under(question.variant.name, headline),
      deckEvidence(type, appraisal.measures.decks),
      { advice, sure: false },
    );
  }
  const fair = fairCost?.value ?? 0;
  const whole = type.cost === undefined ? `the middle type's ${USUAL_COST}` : `its cost of ${plainNumber(cost)}`;
  const [shortfall, rest] = tiersOff
    ? [`lie ${about(-tiersOff.value)} tiers below its own`, "that"]
    : [`are worth ${about(fair)} of ${whole}`, `about ${about(cost - fair)}`];
  const headline = `${name} has an ability that wasn't played, and its stats ${shortfall}.`;
  return finding("unit-ability", under(question.variant.name, headline), evidenceOf(type, appraisal.measures), {
    advice: `It is fair if you think that ability worth ${rest}.`,
    sure: false,
  });
}

function tableAnswer({ question, appraisal, fix }: Judged): Answer {
  const { table, agent, variant } = question;
  const { types, tallies } = appraisal;
  const fair = types.filter(({ verdict }) => verdict === "fair").length;
  const count =
    fair === types.length ? `All ${grouped(fair)} types` : `${grouped(fair)} of ${counted(types.length, "type")}`;
  const isOne = fair === 1;
  const [headline, offer] = {
    priced: [`${count} ${isOne ? "is" : "are"} fairly priced.`, "worth.csv has the fair cost of each."],
    tiered: [`${count} ${isOne ? "fits its" : "fit their"} tier.`, "worth.csv has the strength of each."],
    equal: [
      `With neither costs nor tiers, the types were judged as equals: ${count.toLowerCase()} ${isOne ? "is" : "are"} fair.`,
      `If they aren't meant to be equal, give them the fair costs in worth.csv, where the middle type costs ${USUAL_COST}.`,
    ],
    unarmed: [`${count} ${isOne ? "is" : "are"} fair.`, "worth.csv has the worth of each."],
  }[table.hasArmies ? table.kind : "unarmed"];
  const canFix = fix !== null && types.some(isOff);
  const evidence = !table.hasArmies
    ? `${agent} played ${table.seats > 1 ? "itself in " : ""}${counted(appraisal.games, "game")} with dealt decks of ${table.deck}.`
    : `All of this is by a duel in lanes, under the assumed rules. ${agent} played itself in ${counted(gamesOf(tallies.armies), "game")} with dealt armies, and in ${grouped(gamesOf(tallies.decks))} with dealt decks of ${table.deck}.`;
  return finding("fair-costs", under(variant.name, headline), evidence, {
    advice: sentences(offer, canFix && "A search can mend the others in a copy of your table."),
    next: canFix ? fix : null,
    sure: types.every(({ sure }) => sure),
  });
}

/** The types that no number of games would give a verdict, and why. */
function unjudgedAnswers(types: readonly TypeVerdict[], { question }: Judged): Answer[] {
  return groupsOf(types, ({ tier }) => tier === undefined).map(([, same]) => {
    const [reason, advice] =
      question.table.kind !== "tiered"
        ? ["a unit makes no clear difference to the result", "Check that the rules let units win points."]
        : same[0].tier === undefined
          ? ["the tier is missing", "Fill in the tier."]
          : ["strength doesn't go with the tiers", "Check the tiers, or leave their column out of the sheet."];
    const headline = `No verdict on ${same.length > 3 ? counted(same.length, "type") : namesOf(same)}: ${reason}.`;
    return finding("no-evidence", under(question.variant.name, headline), "worth.csv has their strengths.", { advice });
  });
}

/** The few types that are furthest off, then the whole table, and then the rest in groups. */
export function worthAnswers(judged: Judged): Answer[] {
  const { question, appraisal, rerun } = judged;
  const { table, variant, budget } = question;
  if (appraisal.doubt) return [noSearchVerdict(variant.name, "the unit types", appraisal.doubt, { rerun, budget })];
  const types = appraisal.types.toSorted(byHowFarOff);
  const { measures } = appraisal;
  const off = types.filter(isOff);
  const wordsOn = (type: TypeVerdict): string[] =>
    table.hasArmies
      ? [headlineOf(type, table, measures), adviceOf(type, table), evidenceOf(type, measures)]
      : [deckHeadline(type, measures.decks), deckAdvice(type), deckEvidence(type, measures.decks)];
  const singled = off.slice(0, MOST_SINGLED_OUT).map((type) => typesAnswer([type], wordsOn(type), judged));
  const further = groupsOf(off.slice(MOST_SINGLED_OUT), ({ verdict, sure }) => [verdict, sure]).map(([, same]) => {
    const [{ verdict, sure }] = same;
    const fault = !table.hasArmies
      ? deckFault(same[0])
      : `${FAULTS[table.kind][verdict]}${table.kind === "tiered" ? " their tier" : ""}`;
    return typesAnswer(
      same,
      [`${subjectOf(same, "more ")} ${sure ? "" : "probably "}${fault}.`, "", figuresOf(same, judged)],
      judged,
    );
  });
  const excused = types.filter(isExcused);
  const unjudged = types.filter(({ isJudged }) => !isJudged);
  const open = types.filter((type) => !type.sure && !isOff(type) && !excused.includes(type) && type.isJudged);
  const unsure = groupsOf(open, (type) => [type.verdict, judged.reservationOn(type)?.reason]).map(([, same]) => {
    const headline =
      same[0].verdict === "fair"
        ? `${subjectOf(same)} probably fair.`
        : `It is still open whether ${subjectOf(same)} fair.`;
    return typesAnswer(same, [headline, "", figuresOf(same, judged)], judged);
  });
  return [
    ...singled.slice(0, LEADING),
    ...(unjudged.length < types.length ? [tableAnswer(judged)] : []),
    ...unjudgedAnswers(unjudged, judged),
    ...singled.slice(LEADING),
    ...further,
    ...excused.slice(0, MOST_SINGLED_OUT).map((type) => abilityAnswer(type, judged)),
    ...(excused.length > MOST_SINGLED_OUT ? [moreAbilities(excused.slice(MOST_SINGLED_OUT), judged)] : []),
    ...unsure,
  ];
}

function moreAbilities(types: readonly TypeVerdict[], judged: Judged): Answer {
  const { question } = judged;
  const headline = `${subjectOf(types, "more ")} fair only if an ability that wasn't played makes up for the stats.`;
  return finding("unit-ability", under(question.variant.name, headline), figuresOf(types, judged), { sure: false });
}
