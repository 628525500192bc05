import type { Game } from "../contract/game.js";
import { isLanes } from "../games/lanes/game.js";
import type { LanesRules } from "../games/lanes/rules/schema.js";
import { remarks } from "../games/lanes/tools/table-remarks.js";
import type { Answer } from "../output/answer.js";
import { shellWord } from "../output/safe-text.js";
import type { Catalog } from "../plugins/catalog.js";
import { theCommit } from "../plugins/past/git.js";
import type { JsonObject } from "../util/json.js";
import { someOf } from "../util/text.js";
import type { Plan } from "./plan.js";
import type { Settings } from "./settings.js";

/** What the reader of any result should know of a config: what is odd in its rules, and what its game assumes. */
export function notesOn(game: Game, written: JsonObject, { rules }: Settings): Answer[] {
  const { assumptions = [] } = game.design ?? {};
  const text = JSON.stringify(written);
  const open = assumptions.filter(({ rule }) => !text.includes(`${rule}"`));
  return [...(isLanes(game) ? remarks(rules as LanesRules) : []), ...open].map(({ headline, advice, evidence }) => ({
    headline,
    advice,
    evidence,
    sure: true,
  }));
}

/** An old agent gets today's packages from a registry, which may not be those that it had. */
export function lockfileNotes({ plugins }: Catalog): Answer[] {
  const byCommit = new Map(
    [...plugins.values()].flatMap(({ checkout }) =>
      checkout?.changedLockfiles.length ? [[checkout.commit, checkout.changedLockfiles] as const] : [],
    ),
  );
  return [...byCommit].map(([commit, lockfiles]) => ({
    headline: `${someOf(lockfiles, 3)} ${lockfiles.length > 1 ? "have" : "has"} changed since ${theCommit(commit)}.`,
    advice: 'If the old agent needs the packages that it had then, install them in its "build", as with ["npm", "ci"].',
    evidence: "Packages from a registry are today's, unless a build installs them.",
    sure: true,
  }));
}

/** A finding's `next`: a command on the same config, with further words. */
export const nextOn = ({ words }: Plan, command: string, ...more: string[]): string[] => [command, ...words, ...more];

/** A command on the same config, with further words. */
export function commandOn({ words }: Plan, command: string, ...more: string[]): string {
  return ["sparring", command, ...[...words, ...more].map((word) => shellWord(word))].join(" ");
}

/** What to do about the columns that are left out. */
export function leftOutAdvice(plan: Plan, command: string, { rules }: Settings): string {
  const { uses = [], numeric } = plan.resolver.rules.sheetOf(rules) ?? {};
  const using = uses.map(([flag, value]) => `--${flag} ${shellWord(value)}`).join(" or ");
  const bringing = using
    ? `To bring a column in, add ${using}. `
    : numeric && `If a column is a stat, say which, as in --column ${shellWord(`defense=${numeric}`)}. `;
  return `${bringing ?? ""}If no such column makes a difference, run: ${commandOn(plan, command, "--ignore", "*")}`;
}

/** The finding on the columns of a sheet that play no part. */
export function leftOutNotes(plan: Plan, command: string): Answer[] {
  const { leftOut = [] } = plan.sheet ?? {};
  if (leftOut.length === 0) return [];
  return [
    {
      headline: `These results leave out ${someOf(leftOut, 8)}, which no rule uses.`,
      advice: leftOutAdvice(plan, command, plan.variants[0].settings),
      evidence: "",
      sure: true,
    },
  ];
}
