import { InputError } from "../../../contract/errors.js";
import { intervalCells, type Row, type Table, tableOf } from "../../../contract/table.js";
import { capped, firstFew } from "../../../engine/answers.js";
import type { Conclusion } from "../../../engine/study.js";
import { type Answer, LEADING_ANSWERS } from "../../../output/answer.js";
import { under, variantInWords, yesNo } from "../../../output/words.js";
import type { Stored } from "../../../store/read-result.js";
import { isUnit } from "../../../studies/balance/features.js";
import { type Difference, differenceText } from "../../../util/json.js";
import { someOf } from "../../../util/text.js";
import { changeAnswer } from "../answers.js";
import {
  FIGURE_WORDS,
  incomeAnswers,
  judgingAnswers,
  labelOf,
  loneAnswers,
  pairAnswers,
  shiftInWords,
  subjectName,
  toldOf,
} from "./answers.js";
import { type JudgedPair, judgePairs, type Pair } from "./shifts.js";
import { agentIn, type Balance, balancesIn, judgeIn, type Subject, subjectsOf } from "./subjects.js";

/** What only a comparison of two balances has. */
export interface BalanceCompareDetails {
  /** Tells it from a comparison of two runs. */
  readonly compared: "balance";
  /** The older folder or variant. */
  readonly old: string;
  /** The newer one. */
  readonly new: string;
  /** Between the configs. */
  readonly differences: readonly string[];
  /** How many figures moved by more than chance can explain. */
  readonly realChanges: number;
  /** Those that are neither luck nor due to the way of judging. */
  readonly changedVerdicts: number;
}

/** A subject on either side, or on both. */
interface Entry extends Omit<Pair, "old" | "now"> {
  readonly feature: string;
  readonly old?: Subject;
  readonly now?: Subject;
}

const CHANGES = "variant agent feature column old new change change_low change_high p_holm verdict".split(" ");

/** By their names. Where one side has no variants and shares none, it stands against each of the other's. */
function matched(before: readonly Balance[], after: readonly Balance[]): [Balance, Balance][] {
  const byName = new Map(before.map((balance) => [balance.variant, balance]));
  const shared = after.flatMap((now): [Balance, Balance][] => {
    const old = byName.get(now.variant);
    return old ? [[old, now]] : [];
  });
  if (shared.length > 0 || Math.min(before.length, after.length) > 1) return shared;
  return before.flatMap((old) => after.map((now): [Balance, Balance] => [old, now]));
}

function entriesOf([before, after]: [Balance, Balance]): Entry[] {
  const variant = before.variant === after.variant ? after.variant : `${before.variant} → ${after.variant}`;
  const [oldJudge, newJudge] = [before, after].map(judgeIn);
  const hasSameRules = (oldJudge === undefined) === (newJudge === undefined);
  const newAgent = agentIn(after, newJudge ?? oldJudge);
  const [old, now] = [subjectsOf(before, agentIn(before, newAgent)), subjectsOf(after, newAgent)].map(
    (subjects) => new Map(subjects.map((subject) => [subject.feature, subject])),
  );
  return [...new Set([...now.keys(), ...old.keys()])].map((feature) => ({
    variant,
    feature,
    old: old.get(feature),
    now: now.get(feature),
    hasSameRules,
    oldJudge,
  }));
}

function tablesOf(pairs: readonly JudgedPair[], lone: readonly Entry[]): Table[] {
  const changes = pairs.flatMap(({ variant, now: { agent, feature }, shifts }) =>
    shifts.map(({ column, old, now, change, adjusted, verdict }) => ({
      variant,
      agent,
      feature,
      column,
      old,
      new: now,
      ...intervalCells("change", change),
      p_holm: adjusted,
      verdict,
    })),
  );
  const verdictRow = ({ variant, old, now }: Omit<Entry, "feature">, change: string): Row => ({
    variant,
    feature: (now ?? old)?.feature ?? null,
    old: old?.verdict ?? null,
    old_sure: old ? yesNo(old.sure) : null,
    new: now?.verdict ?? null,
    new_sure: now ? yesNo(now.sure) : null,
    change,
  });
  const verdicts = [
    ...pairs.map((pair) => verdictRow(pair, pair.change)),
    ...lone.map((entry) => verdictRow(entry, entry.now ? "added" : "removed")),
  ];
  return [tableOf("changes", changes, CHANGES), tableOf("verdicts", verdicts)];
}

function overviewOf(pairs: readonly JudgedPair[]): Table[] {
  const rows = pairs.flatMap((pair) =>
    toldOf(pair)
      .filter(({ verdict }) => verdict === "real")
      .map((shift) => ({
        "really moved": labelOf(pair),
        figure: FIGURE_WORDS[shift.column] ?? null,
        ...shiftInWords(shift, pair),
      })),
  );
  return rows.length > 0 ? [tableOf("changes", rows)] : [];
}

/** With `variants`, these two of one result are compared. */
export function compareBalances(
  before: Stored,
  after: Stored,
  changedConfig: readonly Difference[],
  variants?: readonly string[],
): Conclusion<BalanceCompareDetails> {
  const [olds, news] = [before, after].map(({ result }, i) =>
    balancesIn(result).filter(({ variant }) => (variants?.[i] ?? variant) === variant),
  );
  const [oldLabel, newLabel] = variants ?? [before.folder, after.folder];
  const namesOf = (balances: readonly Balance[]): string[] => balances.map(({ variant }) => variantInWords(variant));
  const matches = matched(olds, news);
  if (matches.length === 0) {
    const [had, has] = [olds, news].map((balances) => someOf(namesOf(balances), 3) || "none");
    throw new InputError(`there is no variant to compare: ${oldLabel} has ${had}, and ${newLabel} has ${has}`);
  }
  const entries = matches.flatMap(entriesOf);
  const pairs = judgePairs(entries.flatMap(({ old, now, ...rest }) => (old && now ? { ...rest, old, now } : [])));
  const lone = entries.filter(({ old, now }) => !old || !now);

  // A type that comes or goes is one change, and not one for its row and each of its factors.
  const loneTypes = new Set(lone.filter(({ feature }) => isUnit(feature)).map(({ feature }) => subjectName(feature)));
  const edits = changedConfig.filter(
    ({ path: [, rule, unit, , enemy], before: was, after: is }) =>
      !(rule === "units" && (was === undefined || is === undefined) && loneTypes.has(String(enemy ?? unit))),
  );
  const loneOf = (what: string, areTypes: boolean): Answer[] => {
    const own = lone.filter(({ feature }) => isUnit(feature) === areTypes);
    const [added, removed] = (["now", "old"] as const).map((side) =>
      own.flatMap(({ variant, feature, [side]: subject }) =>
        subject ? under(variant, `${subjectName(feature)} (${subject.verdict})`) : [],
      ),
    );
    return loneAnswers(what, added, removed);
  };
  const paired = new Set(matches.flat());
  const [newVariants, oldVariants] = [news, olds].map((each) => namesOf(each.filter((one) => !paired.has(one))));
  const method = "A change counts as real only if chance can't explain it among all these figures.";
  const causes = [
    ...(edits.length > 0 || changedConfig.length === 0 ? [changeAnswer(edits, method)] : []),
    ...incomeAnswers(before.result, after.result),
    ...loneOf("type", true),
    ...loneOf("mechanic", false),
    ...loneAnswers("variant", newVariants, oldVariants),
    ...judgingAnswers(pairs),
  ];
  const { leading, closing } = pairAnswers(pairs);
  const opening = [...causes, ...capped(leading, "changes")];
  const answers = [...opening, ...closing];
  const differences = changedConfig.map(differenceText);
  const cells = firstFew(edits.map(differenceText), 20, "of these");
  return {
    tables: tablesOf(pairs, lone),
    answers,
    warnings: [],
    display: [
      ...(edits.length > 3 ? [[`From ${oldLabel} to ${newLabel}:`, ...cells].join("\n  ")] : []),
      ...overviewOf(pairs),
      ...answers.slice(Math.max(LEADING_ANSWERS, opening.length)),
    ],
    details: {
      compared: "balance",
      old: oldLabel,
      new: newLabel,
      differences,
      realChanges: pairs.flatMap(toldOf).filter(({ verdict }) => verdict === "real").length,
      changedVerdicts: pairs.filter(({ change }) => change === "real").length,
    },
  };
}
