import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findProgram, Project, ROOT, SPAWNED } from "../support/command.js";

const ACTIONLINT = findProgram(["actionlint"], "the tests of workflows");
const GIT = findProgram(["git"], "the tests of a project within a repository");

const SHEET = { "u.csv": "name,hp,attack\nKnight,10,3\nArcher,6,5\n" };

async function repositoryWith(folder, files = {}) {
  const project = new Project({ ...SHEET, ...files });
  execFileSync(GIT, ["init", "--quiet"], { cwd: project.folder });
  await project.ok(["init", folder, "--from", "u.csv"], SPAWNED);
  return project;
}

function expectAccepted(workflow) {
  const { status, stdout } = spawnSync(ACTIONLINT, ["-"], { input: workflow, encoding: "utf8" });
  expect(status, stdout).toBe(0);
  // The older ones run on a Node that GitHub has retired.
  expect(workflow).not.toMatch(/actions\/[\w-]+@v[1-4]\b/);
}

describe.skipIf(!GIT)("init --from below a repository's root", () => {
  const WORKFLOW = ".github/workflows/balance-games-my-game.yml";

  test("puts the workflow at the root, to run in the project's folder", async () => {
    expect((await repositoryWith("games/my game")).read(WORKFLOW)).toContain('working-directory: "games/my game"');
  });

  test("gives each project its own workflow", async () => {
    const project = await repositoryWith("one");
    await project.ok("init two --from u.csv");
    expect(readdirSync(project.path(".github/workflows"))).toEqual(["balance-one.yml", "balance-two.yml"]);
  });

  test("overwrites no workflow", async () => {
    const project = await repositoryWith("one", { ".github/workflows/balance-two.yml": "mine" });
    await project.refuses("init two --from u.csv", SPAWNED);
    expect(project.read(".github/workflows/balance-two.yml")).toBe("mine");
  });

  test("has git take all of sparring's copy, whatever is ignored above", async () => {
    const project = await repositoryWith("game", { ".gitignore": "dist\n*.cjs\n" });
    const ignored = ["ls-files", "--others", "--ignored", "--exclude-standard"];
    expect(execFileSync(GIT, ignored, { cwd: project.folder, encoding: "utf8" })).toBe("");
  });
});

describe.skipIf(!ACTIONLINT)("actionlint accepts", () => {
  test.skipIf(!GIT).each([".", "games/Bär: #1"])("the workflow of a project in %s", async (folder) => {
    const project = await repositoryWith(folder);
    const [name] = readdirSync(project.path(".github/workflows"));
    expectAccepted(project.read(`.github/workflows/${name}`));
  });

  test("the workflows of the manual", () => {
    const pages = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];
    const workflows = pages
      .filter((page) => page.endsWith(".md"))
      .flatMap((page) => readFileSync(join(ROOT, page), "utf8").match(/(?<=^```ya?ml\n)[^`]*^jobs:[^`]*/gm) ?? []);
    expect(workflows.length).toBeGreaterThan(1);
    workflows.forEach(expectAccepted);
  });
});
