import { finding, moreBudget, NO_ADVICE, sentences } from "../../engine/answers.js";
import type { Answer } from "../../output/answer.js";
import { plainNumber } from "../../output/numbers.js";
import { inPercent, pathInWords } from "../../output/words.js";
import { counted, listOf, someOf } from "../../util/text.js";
import { reservationAdvice } from "../balance/reservations.js";
import { ifWritten, type SearchRun } from "../search/options.js";
import { pathOfCell } from "./cells.js";
import type { FixResult, FixTask } from "./method.js";

const MOST_NAMED = 12;
const STUCK = {
  advice: "It has tried the numbers that it may change, so a larger budget would hardly help.",
  next: null,
};

const shown = (value: number | string): string => (typeof value === "number" ? plainNumber(value) : value);

function changesIn({ edits }: FixResult): string {
  const changes = edits.map(
    (edit) =>
      `${pathInWords(`rules.units.${pathOfCell(edit).join(".")}`)} from ${shown(edit.old)} to ${shown(edit.value)}`,
  );
  return someOf(changes, MOST_NAMED);
}

function obstacles({ turning }: FixResult, { options: { lock = [] } }: FixTask): string[] {
  return [
    ...(turning > 0
      ? [`Keeping who beats whom ruled out ${inPercent(turning)} of the changes that it considered.`]
      : []),
    ...(lock.length > 0 ? [`The locks on ${listOf(lock)} may stand in the way.`] : []),
  ];
}

/** The first finding of `--fix`. `copy` is the name of the file with the changed table. */
export function fixAnswer(result: FixResult, task: FixTask, run: SearchRun, copy: string): Answer {
  const { edits, outcome, left, reservation, remarks } = result;
  const checked = `This was checked for ${task.agent}, on ${result.checked}.`;
  const changes = changesIn(result);
  const done = ifWritten(run, `${copy} is your table with that done.`);
  const caveat = reservation ? reservationAdvice(reservation, run.rerun) : NO_ADVICE;
  if (outcome === "fixed" || outcome === "already fair") {
    const sure = result.sure && !reservation;
    const fair = sure ? "is fair" : "seems fair";
    if (outcome === "already fair") {
      const advice = sentences(...remarks, caveat.advice);
      const headline = `The unit table ${fair} already, so nothing was changed.`;
      return finding("already-fair", headline, checked, { ...caveat, advice, sure });
    }
    const headline =
      edits.length > 2
        ? `Changing ${counted(edits.length, "cell")} makes every type ${sure ? "" : "seem "}fair.`
        : `Change ${changes}, and every type ${fair}.`;
    const advice = sentences(edits.length > 2 && `Change ${changes}.`, done, ...remarks, caveat.advice);
    return finding("fix", headline, checked, { ...caveat, advice, sure });
  }

  const names = left.map(({ name }) => name);
  const subject = names.length > 3 ? counted(names.length, "type") : listOf(names);
  const faults = left
    .slice(0, MOST_NAMED)
    .map(({ name, verdict, sure }) => `${name} is ${sure || verdict === "inconclusive" ? "" : "probably "}${verdict}.`);
  const evidence = [...faults, checked].join(" ");
  const retry = result.isStuck ? STUCK : moreBudget(3, run);
  const rest = [...remarks, ...obstacles(result, task), retry.advice];
  if (outcome === "fairer") {
    const headline = `Changing ${counted(edits.length, "cell")} makes the table clearly fairer, but ${subject} ${names.length > 1 ? "are" : "is"} still not fair.`;
    const advice = sentences(`Change ${changes}.`, done, ...rest);
    return finding("fix", headline, evidence, { ...retry, advice, sure: false });
  }
  const headline = `No surely fair table was found: ${subject} ${names.length > 1 ? "stand" : "stands"} in the way.`;
  const nearest =
    edits.length > 0
      ? `The nearest table changes ${changes}. That is no fix yet, but ${ifWritten(run, `${copy} has it to go on from, and `) ?? ""}the findings below are about it.`
      : `No change came nearer${ifWritten(run, `, so ${copy} is your table as it was`) ?? ""}.`;
  return finding("no-fix", headline, evidence, { ...retry, advice: sentences(nearest, ...rest), sure: false });
}
