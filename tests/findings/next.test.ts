import { expect, test } from "vitest";
import { FINDING_KINDS } from "../../src/output/finding-kinds.js";
import { Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";
import { SEARCH_CASES } from "./search-cases.js";
import { STUDY_CASES } from "./study-cases.js";

// A case has the `files` of a folder, any commands or functions to run `before`, and a `command` that gives a finding of its `kind`.
// Where that finding has a next command, `follow` runs it, and checks that it does what the advice promised.
const CASES = [...STUDY_CASES, ...SEARCH_CASES];

test("every kind of finding has a case", () => {
  // No study gives this kind: only a stored result has it.
  expect(new Set([...CASES.map(({ kind }) => kind), "of-earlier-release"])).toEqual(new Set(FINDING_KINDS));
});

test.each(CASES)("$kind, from $command", THOROUGH, async ({ kind, files, before = [], command, status, follow }) => {
  const project = new Project(files);
  for (const each of before) await (typeof each === "function" ? each(project) : project.ok(each));
  const { answers } = await project.answer(command, status);
  const finding = answers.find((answer) => answer.kind === kind);
  expect(finding, JSON.stringify(answers)).toBeDefined();
  expect(finding.headline.split(/\s+/).length).toBeLessThanOrEqual(25);
  for (const { headline, advice, evidence } of answers)
    expect(`${headline} ${advice} ${evidence}`).not.toMatch(/`|sparring |[a-z]_[a-z]/);
  expect(finding.next !== null).toBe(follow !== undefined);
  await follow?.(project, finding);
});
