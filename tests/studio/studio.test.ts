import { copyFileSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { poolOf } from "../../src/cli/threads.js";
import { scoreWithInterval } from "../../src/output/words.js";
import { openStudio } from "../../src/studio/server.js";
import { CHROMIUM, openBrowser, seriousFaults } from "../support/browser.js";
import { LANES, Project, ROOT, until } from "../support/command.js";

const SCRIPT = "<script>alert(1)</script>";
const CONFIG = `// Mein Spiel\r
{\r
  "game": "lanes",\r
  "rules": { "units": "einheiten.csv", "rounds": 8 }, // kurz\r
  "agents": {\r
    "${SCRIPT}": { "type": "documented", "weights": { "counter": 1 } },\r
    /* übt */ "greedy": { "type": "greedy" }\r
  }\r
}\r
`;
const sheet = (hp) =>
  Buffer.from(
    `Einheit;LP;Angriff;Feuer;Wasser;Bär;Notiz\r\nFeuer;${hp};2;;0,5;2;heiß\r\nWasser;4;2;2;;0,5;\r\nBär;4;2;0,5;2;;\r\n`,
    "latin1",
  );

async function served(files) {
  const project = new Project(files);
  const { address, close } = await openStudio(project.path(Object.keys(files)[0]), await poolOf());
  onTestFinished(close);
  const post = async (action, body) => {
    const response = await fetch(address.replace("?", `do/${action}?`), { method: "POST", body: JSON.stringify(body) });
    return [response.status, (await response.json()).error];
  };
  await post("watch", { topic: "nothing" });
  return { project, address, post, close };
}

describe("the server", () => {
  test("refuses requests without the token, from elsewhere, or too large", async () => {
    const { address, post } = await served({ "c.json": LANES });
    const statusOf = (url, headers) =>
      new Promise((done) => request(url, { headers }, (response) => done(response.resume().statusCode)).end());
    const statuses = await Promise.all([
      statusOf(address),
      ...["", "events", "download/ai.js"].map((path) => statusOf(address.replace(/\?.*/, path))),
      statusOf(`${address}x`),
      statusOf(address, { host: "example.org" }),
      statusOf(address, { origin: "http://example.org" }),
      statusOf(address.replace("?", "download/..%2Fc.json?")),
    ]);
    expect(statuses).toEqual([200, 403, 403, 403, 403, 403, 403, 404]);
    expect((await post("table", { name: "t", base64: "A".repeat(3e6) }))[0]).toBe(413);
  });

  test("lets the page name no file, module or command", async () => {
    const { project, post } = await served({
      "c.json": LANES,
      "planted.mjs": 'import { writeFileSync } from "node:fs"; writeFileSync(new URL("ran", import.meta.url), "");',
    });
    const outside = new Project({ "u.csv": sheet(4) }).path("u.csv");
    for (const [path, value] of [
      ["rules.units", outside],
      ["extends", outside],
      ["start", outside],
      ["rules.battle", "./planted.mjs"],
      ["game", "./planted.mjs"],
      ["agents.greedy.type", "./planted.mjs"],
      ["agents.new", { type: "process", command: [process.execPath, "planted.mjs"] }],
      ["agents.documented.weights.bonus", { type: "./planted.mjs" }],
    ])
      expect(await post("edit", { path: path.split("."), value })).toEqual([400, expect.stringContaining("can't set")]);
    for (const type of ["./planted.mjs", "process"]) expect((await post("add-agent", { type }))[0]).toBe(400);
    expect((await post("new-game", { opponent: "./planted.mjs", seat: 0 }))[0]).toBe(400);
    expect(project.has("ran")).toBe(false);
  });

  test("never replaces a workbook, nor what changed on disk", async () => {
    const original = `${ROOT}/tests/fixtures/workbooks/hidden-sheet.xlsx`;
    const { project, post } = await served({ "u.xlsx": readFileSync(original) });
    await post("edit", { path: ["rules", "units", "fire", "hp"], value: 4.5 });
    expect(await post("save", {})).toEqual([200, undefined]);
    expect(readFileSync(project.path("u.xlsx"))).toEqual(readFileSync(original));
    expect(project.json("sparring.json").rules.units).toBe("./u-2.xlsx");
    expect((await project.ok("check sparring.json")).stdout).toContain('"hp": 4.5');
    await post("edit", { path: ["rules", "rounds"], value: 9 });
    copyFileSync(original, project.path("u-2.xlsx"));
    expect(await post("save", {})).toEqual([400, expect.stringContaining("has changed on disk")]);
  });
});

describe.skipIf(!CHROMIUM)("in a browser", () => {
  let browser;
  beforeAll(async () => (browser = await openBrowser()));
  afterAll(() => browser.close());

  async function opened(address, screen) {
    const page = await browser.newPage({ reducedMotion: "reduce" });
    const noises = [];
    for (const event of ["pageerror", "dialog"]) page.on(event, (noise) => noises.push(String(noise)));
    onTestFinished(async () => (await page.close(), expect(noises).toEqual([])));
    page.setDefaultTimeout(90_000);
    await page.goto(`${address}#${screen}`);
    const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" });
    return {
      page,
      button,
      go: (name) => page.getByRole("link", { name, exact: true }).click(),
      save: async () => (await button("Save").click(), page.waitForSelector(".filing button:last-child:disabled")),
      /** The arguments of the command that a panel shows. */
      argsOf: (text) =>
        text
          .match(/(?:"[^"]*"|'[^']*'|\S)+/g)
          .slice(2)
          .map((word) => word.replace(/^(["'])(.*)\1$/, "$2"))
          .map((word) => word.replace(/.*[/](\w+\.json)$/, "$1")),
    };
  }

  test("edits survive a reload, Save changes only their values, and the figures are those of `run`", async () => {
    const { project, address, close } = await served({ "c.json": CONFIG, "einheiten.csv": sheet(4) });
    const { page, button, go, save, argsOf } = await opened(address, "rules");
    const rounds = page.getByLabel("How many rounds has a game?");
    await rounds.fill("99");
    await rounds.press("Enter");
    expect(await page.locator(".setting .trouble").innerText()).toBe("expected at most the limit of 50, found 99");
    await rounds.fill("6");
    await page.getByLabel("No, they are gone").click();
    await page.waitForSelector(".question:nth-of-type(2) label:last-of-type :checked");
    await button("Undo").click();
    await go("AI");
    await page.getByLabel("Counter weight, slider").fill("4");
    await page.getByText(/not saved/).waitFor();
    await until(async () => (await page.getByLabel("Counter weight", { exact: true }).inputValue()) === "4");
    await page.waitForSelector('.live[aria-busy="false"] .change');
    await page.reload();
    await go("Units");
    await page.getByLabel("Feuer, hit points", { exact: true }).fill("4,5");
    await page.keyboard.press("Enter");
    await go("AI");
    expect(project.read("c.json")).toBe(CONFIG);
    await save();
    expect(project.read("c.json")).toBe(
      CONFIG.replace('"rounds": 8', '"rounds": 6').replace('"counter": 1', '"counter": 4'),
    );
    expect(readFileSync(project.path("einheiten.csv"))).toEqual(sheet("4,5"));

    await page.waitForSelector('.live[aria-busy="false"] .score');
    const { tables, answers } = JSON.parse(
      (await project.ok([...argsOf(await page.locator(".live code").innerText()), "--json"])).stdout,
    );
    const [{ score: value, score_low: low, score_high: high }] = tables.summary;
    expect(await page.locator(".live").innerText()).toContain(scoreWithInterval({ value, low, high }));
    expect(await page.locator(".finding").innerText()).toEqual(answers[0].headline);
    expect(answers[0].headline.startsWith(SCRIPT)).toBe(true);
    expect(await seriousFaults(page)).toEqual([]);

    project.write("c.json", CONFIG.replace('"counter": 1', '"counter": 7'));
    await until(async () => (await page.getByLabel("Counter weight", { exact: true }).inputValue()) === "7");
    close();
    await page.getByText("The studio has stopped").waitFor();
  });

  test("a pasted table gets the verdicts of `balance`, and a search its result, which can be accepted", async () => {
    const { project, address } = await served({ "c.json": { ...LANES, agents: { greedy: { type: "greedy" } } } });
    const { page, button, go, save, argsOf } = await opened(address, "units");
    await page.getByText("Paste a table").click();
    await page.getByLabel("Your table").fill(`Unit\tHealth\tDamage\tShields\n${SCRIPT}\t9\t9\t2\npeasant\t1\t1\t1`);
    await button("Use this table").click();
    await page.getByText("may matter: Shields").waitFor();
    await save();
    await page.waitForSelector('.live[aria-busy="false"]');
    const { tables } = JSON.parse(
      (await project.ok([...argsOf(await page.locator(".live code").innerText()), "--json"])).stdout,
    );
    expect(await page.locator(".verdicts").allInnerTexts()).toEqual(
      tables.balance.slice(0, 2).map(({ verdict }) => verdict),
    );
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await seriousFaults(page)).toEqual([]);
    await button("Look for a fair table").waitFor();
    await button("Fix it").click();
    await button("Stop").click();
    await page.getByText("Stopped. Nothing was changed.").waitFor();

    await go("AI");
    await page.getByLabel("How long to search").selectOption("for a moment");
    await page.getByLabel("How often a player should win").fill("60");
    await button("Make levels").click();
    await page.waitForSelector('.job[data-status="done"]');
    const { levels, answers } = JSON.parse(
      (await project.ok([...argsOf(await page.locator(".job .command code").innerText()), "--json"])).stdout,
    );
    expect(await page.locator(".job .headline").innerText()).toContain(answers[0].headline);
    await button("Add these levels").click();
    await save();
    expect(project.json("c.json").agents["level-1"]).toEqual(levels["level-1"]);
  });

  test("a game is played by pointing, its moves become a script, and the AI can be taken along", async () => {
    const { project, address } = await served({ "c.json": LANES });
    const { page, button, go, save, argsOf } = await opened(address, "play");
    await button("New game").click();
    for (const name of [
      "water",
      "water@a2",
      "Pick up a2",
      "a2-b1",
      "plant",
      "plant@c1",
      "Take back",
      "Hint",
      /^Play the hint/,
    ])
      await button(name).click();
    await page.getByText("Why did it do that?").click();
    await page.getByText(/Opening: /).waitFor();
    await button("Try my moves 1,000 times").click();
    await page.waitForSelector('.job[data-status="done"]');
    const [headline, command] = await Promise.all(
      [".headline", ".command code"].map((part) => page.locator(`.job ${part}`).innerText()),
    );
    await button("Keep my plan as an opponent").click();
    await save();
    expect(project.json("c.json").agents["my-plan"].turns).toEqual(["water@a2", expect.stringMatching(/^a2-b1 /)]);
    expect(
      JSON.parse((await project.ok([...argsOf(command), "--json"])).stdout).answers.map((answer) => answer.headline),
    ).toContain(headline);

    await go("Take it along");
    const [download] = await Promise.all([page.waitForEvent("download"), button("Download ai.js").click()]);
    expect(readFileSync(await download.path(), "utf8")).toContain("var SparringAI");
    await button("Write the gate").click();
    await page.getByText(/^Wrote gate.json, package.json/).waitFor();
    await project.ok("check gate.json");
  });

  test("the command prints its address first, and a newcomer can begin with Mill and play it by keyboard", async () => {
    const { child, output, done } = new Project().start("studio --no-open --workers 1");
    await until(() => output.stdout.includes("\n"));
    const { page, button, go } = await opened(output.stdout.trim(), "play");
    await button("Nine Men's Morris").click();
    await page.getByLabel("Opponent").selectOption("greedy");
    await button("New game").click();
    await button("d2").press("Enter");
    await page.getByText("places a stone on d2").waitFor();
    expect(await page.locator(".piece").count()).toBe(2);
    await go("Rules");
    await page.getByLabel("Stones", { exact: true }).waitFor();
    child.kill("SIGINT");
    expect((await done).status).toBe(0);
  });
});
