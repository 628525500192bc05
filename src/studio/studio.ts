import { EventEmitter } from "node:events";
import { existsSync } from "node:fs";
import { basename, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError, messageOf } from "../contract/errors.js";
import { seatsOf } from "../contract/game.js";
import type { SheetAccount } from "../contract/sheet-account.js";
import { parsedRules } from "../games/registry.js";
import { shellWord } from "../output/safe-text.js";
import { sheetInWords } from "../output/sheet-words.js";
import { Pool } from "../runner/threads/pool.js";
import { freeName } from "../studies/search/jobs.js";
import { quoted } from "../util/text.js";
import { USUAL_FILE, filesOf, usualFiles, tableEdits } from "./beginnings.js";
import { Board } from "./board.js";
import { plainFlags } from "./commands.js";
import { plainTypes, ruleFields, unitsView, agentViews } from "./forms.js";
import { StudioJob, adding, jobPlanOf } from "./jobs.js";
import { verdicts, standings } from "./live.js";
import type { JobRequest, LiveView, ProjectView, View } from "./protocol.js";
import { Workspace } from "./workspace.js";

export type SentTable = { name: string; bytes: Buffer };

/** What it means to win against an opponent, where that isn't plain. */
function seatNotes(seats: number): string[] {
  if (seats === 1) return ["Each AI plays the same deals alone. It wins against another where its game ends better."];
  return seats === 2 ? [] : [`This game has ${seats} seats. An AI wins against another where it places above it.`];
}

/** All that one user's page is about. It says "change" whenever its view may have changed. */
export class Studio extends EventEmitter {
  job: StudioJob | undefined;
  board: Board | undefined;
  private project: ProjectView | undefined;
  private live: LiveView | undefined;
  private version = 0;
  /** How the last pasted table was read. */
  private pasted: SheetAccount | undefined;
  private watched: { agent?: string; topic: "standings" | "verdicts" | "nothing" } = { topic: "standings" };
  private stopLive = new AbortController();
  private latest: Promise<unknown> = Promise.resolve();

  constructor(
    readonly pool: Pool,
    private opened?: Workspace,
  ) {
    super();
  }

  get view(): View {
    return { project: this.project, live: this.live, job: this.job?.view, play: this.board?.view };
  }

  get workspace(): Workspace {
    if (!this.opened) throw new InputError("there is no game yet");
    return this.opened;
  }

  get agent(): string {
    const { plan } = this.workspace.draft;
    const names = Object.keys(plan.config.agents);
    const usual = names.find((name) => plan.config.agents[name].type === plan.game.design?.usualAgent);
    return names.find((name) => name === this.watched.agent) ?? usual ?? names[0];
  }

  /** Requests change things one at a time, in the order in which they came. */
  inTurn<T>(work: () => Promise<T> | T): Promise<T> {
    const done = this.latest.then(work);
    this.latest = done.catch(() => undefined);
    return done;
  }

  async begin(game: string, table?: SentTable): Promise<void> {
    if (this.opened) throw new InputError("there is a game already");
    const workspace = await Workspace.open(existsSync(USUAL_FILE) ? await filesOf(USUAL_FILE) : usualFiles(game));
    this.opened = workspace;
    if (!table) return;
    // A table that is refused leaves the user at the beginning.
    await this.useTable(table).catch((error: unknown) => {
      this.opened = undefined;
      throw error;
    });
    if (!existsSync(USUAL_FILE))
      this.opened = await Workspace.open({ file: USUAL_FILE, bytes: Buffer.from(workspace.draft.text), isNew: true });
  }

  async useTable({ name, bytes }: SentTable): Promise<void> {
    const { edits, account } = await tableEdits(this.workspace.draft.plan, name, bytes);
    await this.workspace.edit(edits);
    this.pasted = account;
  }

  /** The page may change only what its forms show. None of that can name a file, a module or a command. */
  async edit(path: readonly string[], value: unknown): Promise<void> {
    const { rules = [], agents = [], units } = this.project ?? {};
    const field = [...rules, ...agents.flatMap(({ fields }) => fields)].find((each) =>
      isDeepStrictEqual(each.path, path),
    );
    const isCell = units?.names.some((name, row) =>
      units.stats.some(
        (stat, column) =>
          units.cells[row][column] !== null && isDeepStrictEqual(path, ["rules", "units", name, ...stat]),
      ),
    );
    const [section, owner, part] = path;
    const hasPlaybook = section === "agents" && agents.some(({ name, playbook }) => name === owner && playbook);
    const isInPlaybook = hasPlaybook && path.length === 4 && ["dispatch", "procedures"].includes(part);
    const fits =
      field?.kind === "choice"
        ? field.choices?.some(([choice]) => choice === value)
        : field
          ? typeof value === "number" || typeof value === "boolean" || value === undefined
          : isCell
            ? typeof value === "number"
            : isInPlaybook;
    if (!fits)
      throw new InputError(
        `the studio can't set ${path.join(".")} to ${quoted(value)}; that takes an edit of the config itself`,
      );
    await this.workspace.edit([{ path, value }]);
  }

  async addAgent(type: string): Promise<void> {
    const { plan } = this.workspace.draft;
    if (!plainTypes(plan).includes(type)) throw new InputError(`unknown agent type ${quoted(type)}`);
    await this.workspace.edit(
      adding(plan, { [freeName(type, Object.keys(plan.config.agents))]: { type } }, this.agent),
    );
  }

  watch(watched: Partial<typeof this.watched>): void {
    this.watched = { ...this.watched, ...watched };
  }

  async startJob(request: JobRequest): Promise<void> {
    const { workspace, board } = this;
    const agent = request.kind === "script" ? (board?.opponent ?? "") : this.agent;
    const jobPlan = await jobPlanOf(workspace, agent, request, board?.turns);
    this.job?.stop();
    this.job = new StudioJob(request.kind, this.agent, jobPlan, this.pool, () => this.emit("change"));
  }

  async endJob(isAccepted: boolean): Promise<void> {
    if (isAccepted && this.job?.edits.length) await this.workspace.edit(this.job.edits);
    this.job?.stop();
    this.job = undefined;
  }

  /** After the config has changed: draws up its forms anew, drops the old games, and plays new ones. */
  async refresh(): Promise<void> {
    if (!this.opened) return;
    const { draft, file, isUnsaved, canUndo, isInConflict, trouble } = this.opened;
    const { plan, sheet } = draft;
    const account = plan.sheet ?? this.pasted;
    const seats = seatsOf(plan.game, parsedRules(plan.game, plan.config.rules));
    this.project = {
      file: basename(file),
      rules: ruleFields(plan),
      seats,
      units: unitsView(plan, sheet),
      agents: await agentViews(plan),
      agent: this.agent,
      words: { file: shellWord(relative(".", file)), agent: shellWord(this.agent) },
      types: plainTypes(plan),
      reading: account ? sheetInWords(account) : [],
      notes: [
        ...plan.warnings,
        ...seatNotes(seats),
        ...(plainFlags(plan).length > 0 ? ["The studio leaves this config's variants and sweeps aside."] : []),
      ],
      isUnsaved,
      canUndo,
      isInConflict,
      trouble,
    };
    this.stopLive.abort();
    this.stopLive = new AbortController();
    // The old figures stay in sight, marked as unfinished, until the first new ones come.
    this.live &&= { ...this.live, isDone: false };
    void this.follow(this.opened, ++this.version, this.stopLive.signal);
  }

  async followDisk(): Promise<void> {
    if (!(await this.opened?.look())) return;
    await this.refresh();
    this.emit("change");
  }

  close(): void {
    this.stopLive.abort();
    this.job?.stop();
  }

  private async follow(workspace: Workspace, version: number, signal: AbortSignal): Promise<void> {
    const { topic } = this.watched;
    if (topic === "nothing") return;
    const show = (figures: Omit<LiveView, "version">): void => {
      if (signal.aborted) return;
      this.live = { ...figures, version };
      this.emit("change");
    };
    const { pool } = this;
    try {
      const looks =
        topic === "verdicts" ? verdicts(pool, workspace, signal) : standings(pool, workspace, this.agent, signal);
      for await (const figures of looks) show(figures);
    } catch (error) {
      show({ games: 0, isDone: true, command: "", answers: [], failure: messageOf(error) });
    }
  }
}
