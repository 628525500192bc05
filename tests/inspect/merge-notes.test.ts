import { expect, test } from "vitest";
import { LANES, Project } from "../support/command.js";

test.each(["today's", "an earlier release's"])("%s shards keep their notes, and not their figures", async (whose) => {
  const project = new Project({ "c.json": { ...LANES, games: 40 } });
  const whole = await project.answer("run c.json --out whole");
  for (const i of [1, 2]) await project.ok(`run c.json --shard ${i}/2 --out s${i}`);
  if (whose !== "today's") {
    const result = project.json("s1/result.json");
    const answers = result.answers.map(({ kind: _kind, next: _next, ...answer }) => answer);
    project.write("s1/result.json", { ...result, formatVersion: 1, answers });
  }
  const merged = await project.answer("merge s1 s2 --out merged");
  expect(whole.answers.map(({ kind }) => kind)).toContain("rules-note");
  expect(merged.answers.map(({ headline }) => headline)).toEqual(whole.answers.map(({ headline }) => headline));
});
