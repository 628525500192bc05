import { counted } from "../../../util/text.js";
import { OPENING_ROUNDS } from "../agents/opening.js";
import { type DocumentedOptions, OPENINGS, type DocumentedSpec } from "../agents/options.js";
import { DESIGN_PROCEDURES, dispatched, type Procedure, situations, type Step } from "../agents/procedures.js";
import { BY_SITUATION, situationRow } from "../rules/ledger.js";
import type { LanesRules } from "../rules/schema.js";
import type { Claim, DesignClaims, Trial } from "./claim-types.js";

/** The AI with some options changed, against the AI as it is. */
function varied(subject: DocumentedSpec, change: string, options: Partial<DocumentedOptions>, aside = false): Trial {
  return { change, treated: { agent: { ...subject, ...options } }, control: { agent: subject }, aside };
}

/** The design's own opening is randomised too, so the word "random" alone would name two of them. */
const OPENINGS_IN_WORDS = {
  documented: "the design's randomised opening",
  fixed: "the fixed opening",
  random: "an opening of arbitrary moves",
  greedy: "the greedy opening",
};

const openingHardlyMatters: Claim = {
  statement: "The first three rounds hardly matter strategically.",
  gist: "the opening hardly matters",
  otherwise: "Keep an opening that works, and don't simplify it.",
  holdsIf: "negligible",
  trials: (subject: DocumentedSpec) =>
    OPENINGS.filter((opening) => opening !== subject.opening).map((opening) => ({
      ...varied(subject, OPENINGS_IN_WORDS[opening], { opening }),
      advice: `Play ${OPENINGS_IN_WORDS[opening]} instead.`,
    })),
};

const randomnessProtects: Claim = {
  statement: "The randomised opening is harder to counter than a predictable one.",
  gist: "the randomised opening is harder to counter",
  otherwise: "A fixed opening would do, and is simpler.",
  holdsIf: "positive",
  share: 0.1,
  trials(subject: DocumentedSpec) {
    const exploited = (opening: string): Trial["control"] => {
      const opponent = { ...subject, opening };
      return { agent: { type: "exploiter", model: opponent }, opponent };
    };
    const trial = {
      change: "exploiting the fixed opening rather than the randomised",
      treated: exploited("fixed"),
      control: exploited("documented"),
    };
    const afterOpening = { name: `margin after round ${OPENING_ROUNDS}`, afterTurns: 2 * OPENING_ROUNDS };
    return [
      { ...trial, measure: "margin" },
      { ...trial, measure: afterOpening, aside: true },
    ];
  },
};

/** The subject's dispatch table, with the procedures that `pick` names for some situations. */
function redispatched(
  { dispatch }: DocumentedSpec,
  changed: readonly [number, number][],
  pick: (usual: string) => string,
): DocumentedOptions["dispatch"] {
  const rows = changed.map((counts) => [counts.join("-"), pick(dispatched(dispatch, ...counts))] as const);
  return { ...dispatch, ...Object.fromEntries(rows) };
}

function reordered(before: readonly number[], after: readonly number[]): string {
  const was = before.indexOf(Math.max(...before));
  const is = after.indexOf(Math.max(...after));
  return was === is
    ? "Swap the two lesser priorities"
    : `Put ${["your own bonus", "blocking", "countering"][is]} first`;
}

const prioritiesAreInOrder: Claim = {
  statement: "Own bonus, then blocking, then countering is the best order of priorities.",
  gist: "bonus, blocking, countering is the best order of priorities",
  otherwise: "Tune the weights, to find better ones.",
  holdsIf: "none positive",
  trials(subject: DocumentedSpec, rules: LanesRules) {
    const { weights } = subject;
    const values = [weights.bonus, weights.block, weights.counter];
    const weighted = ([bonus, block, counter]: number[], aside = false): Trial => ({
      ...varied(
        subject,
        `weights bonus ${bonus}, block ${block}, counter ${counter}`,
        { weights: { ...weights, bonus, block, counter } },
        aside,
      ),
      advice: `${reordered(values, [bonus, block, counter])}: ${bonus}/${block}/${counter} instead of ${values.join("/")}, for bonus, block and counter.`,
    });
    const orders = [
      [0, 2, 1],
      [1, 0, 2],
      [1, 2, 0],
      [2, 0, 1],
      [2, 1, 0],
    ].map((order) => order.map((i) => values[i]));
    const others = new Map(orders.map((order) => [order.join(), order]));
    others.delete(values.join());
    const contested = situations(rules.lanes).filter(
      ([held, threatened]) => threatened > 0 && dispatched(subject.dispatch, held, threatened).startsWith("hold-"),
    );
    const dispatch = redispatched(subject, contested, () => "defend-one");
    return [
      ...[...others.values()].map((order) => weighted(order)),
      weighted([100, 10, 1], true),
      varied(subject, "defending rather than holding where a lane is also threatened", { dispatch }, true),
    ];
  },
};

/** The same procedure, except that no unit enters a held lane. */
function withoutMassing({ steps }: Procedure): Procedure {
  const elsewhere = ({ from, jump, else: fallback, ...rest }: Step): Step => {
    const stays = jump === undefined || jump === "same" || jump === "threatened" || from === "held";
    return { ...rest, from, jump: stays ? jump : "not-held", else: fallback && elsewhere(fallback) };
  };
  return { steps: steps.map(elsewhere), deploy: "not-held" };
}

const massingHelps: Claim = {
  statement: "Massing units on a won lane raises the chance to win.",
  gist: "massing units on a won lane helps",
  otherwise: "Send the units to the lanes that aren't won yet instead.",
  holdsIf: "positive",
  trials(subject: DocumentedSpec, rules: LanesRules) {
    const holding = situations(rules.lanes).filter(([held]) => held > 0);
    const spread = Object.entries(subject.procedures).map(
      ([name, procedure]) => [`${name} without massing`, withoutMassing(procedure)] as const,
    );
    const procedures = { ...subject.procedures, ...Object.fromEntries(spread) };
    const dispatch = redispatched(subject, holding, (usual) => `${usual} without massing`);
    const always = redispatched(subject, holding, () => "hold-two");
    return [
      {
        change: "massing as designed, rather than never",
        treated: { agent: subject },
        control: { agent: { ...subject, procedures, dispatch } },
      },
      varied(subject, "massing as hold-two does whenever a lane is held", { dispatch: always }, true),
    ];
  },
};

const dispatchPicksTheBest: Claim = {
  statement: "The procedure that the table picks is the best of the four for its situation.",
  gist: "the table picks the best procedure",
  otherwise: "Tune the table, to find a better one.",
  holdsIf: "none positive",
  trials(subject: DocumentedSpec, rules: LanesRules) {
    const all = situations(rules.lanes);
    const turns = (counts: readonly number[], [held, threatened]: number[]): number =>
      counts[situationRow(rules, held, threatened) + BY_SITUATION.turns];
    return all.flatMap(([held, threatened]) => {
      const picked = dispatched(subject.dispatch, held, threatened);
      const name = `${held} held, ${threatened} threatened`;
      const shareOfTurns = (counts: readonly number[]): number =>
        turns(counts, [held, threatened]) / all.reduce((sum, each) => sum + turns(counts, each), 0) || 0;
      return Object.keys(DESIGN_PROCEDURES)
        .filter((procedure) => procedure !== picked)
        .map((procedure) => ({
          ...varied(subject, `${procedure} for ${picked} with ${name}`, {
            dispatch: { ...subject.dispatch, [`${held}-${threatened}`]: procedure },
          }),
          advice: `With ${counted(held, "lane")} held and ${threatened} threatened, play ${procedure} instead of ${picked}.`,
          part: { name, shareOfTurns },
        }));
    });
  },
};

export const designClaims: DesignClaims = {
  subject: "documented",
  opponents: ["documented", "greedy"],
  variants: {
    default: {},
    alternating: { "rules.turnOrder": "alternating" },
    fixed: { "rules.turnOrder": "fixed" },
    survivor: { "rules.bonusPer": "survivor" },
    removed: { "rules.casualties": "removed", "rules.firstBattleRound": 3 },
  },
  readings: {
    alternating: "the sides take turns to move first, and see each other's turns",
    fixed: "seat 1 always moves first, and seat 2 sees its turn",
    survivor: "only the units that survive a battle collect the bonus",
    removed: "fallen units stay gone, and battles begin in round 3",
  },
  claims: [openingHardlyMatters, randomnessProtects, prioritiesAreInOrder, massingHelps, dispatchPicksTheBest],
};
