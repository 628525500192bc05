import type { Override } from "./overrides.js";
import type { FindingKind } from "../output/finding-kinds.js";
import type { Game } from "../contract/game.js";
import { isLanes } from "../games/lanes/game.js";
import type { LanesRules } from "../games/lanes/rules/schema.js";
import { remarks } from "../games/lanes/tools/table-remarks.js";
import type { Answer, Next } from "../output/answer.js";
import { shellWord } from "../output/safe-text.js";
import type { Catalog } from "../plugins/catalog.js";
import { theCommit } from "../plugins/past/git.js";
import type { JsonObject } from "../util/json.js";
import { someOf } from "../util/text.js";
import type { Plan } from "./plan.js";
import type { Settings } from "./settings.js";

/** The findings that are about a config, and hold whatever games are played. */
export const NOTE_KINDS: readonly FindingKind[] = ["left-out-columns", "rules-note", "changed-lockfile"];

/** What the reader of any result should know of a config: what is odd in its rules, and what its game assumes. */
export function notesOn(game: Game, written: JsonObject, { rules }: Settings): Answer[] {
  const { assumptions = [] } = game.design ?? {};
  const text = JSON.stringify(written);
  const open = assumptions.filter(({ rule }) => !text.includes(`${rule}"`));
  return [...(isLanes(game) ? remarks(rules as LanesRules) : []), ...open].map(({ headline, advice, evidence }) => ({
    kind: "rules-note",
    headline,
    advice,
    next: null,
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
    kind: "changed-lockfile",
    headline: `${someOf(lockfiles, 3)} ${lockfiles.length > 1 ? "have" : "has"} changed since ${theCommit(commit)}.`,
    advice: 'If the old agent needs the packages that it had then, install them in its "build", as with ["npm", "ci"].',
    next: null,
    evidence: "Packages from a registry are today's, unless a build installs them.",
    sure: true,
  }));
}

/** A plan's `words`. A command that has a config of its own needs no `file`. */
export function wordsOf(file: string | undefined, overrides: readonly Override[]): string[] {
  return [...(file === undefined ? [] : [file]), ...overrides.flatMap(({ words = [] }) => words)];
}

/** A finding's `next`: a command on the same config, with further flags. They replace what was set of the same values. */
export function nextOn({ words }: Plan, command: string, ...flags: readonly string[]): Next {
  if (!words) return null;
  const pathAt = (all: readonly string[], i: number): string | undefined =>
    all[i] === "--set" ? all[i + 1].split("=")[0] : all[i] === "--games" ? "games" : undefined;
  const replaced = new Set(flags.flatMap((_, i) => pathAt(flags, i) ?? []));
  const isReplaced = (i: number): boolean => replaced.has(pathAt(words, i) ?? "");
  return [command, ...words.filter((_, i) => !isReplaced(i) && !isReplaced(i - 1)), ...flags];
}

/** The flags by which no column counts as left out. */
export const IGNORE_ALL = ["--ignore", "*"];

/** What to do about the columns that are left out. */
export function leftOutAdvice(plan: Plan, { rules }: Settings): string {
  const { uses = [], numeric } = plan.resolver.rules.sheetOf(rules) ?? {};
  const using = uses.map(([flag, value]) => `--${flag} ${shellWord(value)}`).join(" or ");
  const bringing = using
    ? `To bring a column in, add ${using}. `
    : numeric && `If a column is a stat, say which, as in --column ${shellWord(`defense=${numeric}`)}. `;
  return `${bringing ?? ""}If no such column makes a difference, ignore them all.`;
}

/** The finding on the columns of a sheet that play no part. `command` is the study's, with its own flags. */
export function leftOutNotes(plan: Plan, [command, ...flags]: readonly string[]): Answer[] {
  const { leftOut = [] } = plan.sheet ?? {};
  if (leftOut.length === 0) return [];
  const headline = `These results leave out ${someOf(leftOut, 8)}, which no rule uses.`;
  const advice = leftOutAdvice(plan, plan.variants[0].settings);
  const next = nextOn(plan, command, ...flags, ...IGNORE_ALL);
  return [{ kind: "left-out-columns", headline, advice, next, evidence: "", sure: true }];
}
