import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, fileTrouble } from "../../contract/errors.js";
import { type Channel, ProcessFault, NotStarted } from "../../match/outside.js";
import { printable } from "../../output/safe-text.js";
import { quoted } from "../../util/text.js";
import { HAS_GROUPS, enlist, haveOwnCores } from "./children.js";

const MOST_LINE_BYTES = 2 ** 20;
const KEPT_OF_STDERR = { characters: 2000, lines: 8 };
/** In milliseconds: for what a process still has on its way to us, and for it to exit by itself. */
const SETTLING = 100;
const FAREWELL = 1000;
/** In milliseconds. To fall asleep and be woken takes a thread longer than a quick process takes to answer. */
const WAKEFUL = 0.2;
const UNASKED = "answered twice, or wrote a line unasked; only answers may go to stdout, and all else to stderr";

/** What may be started. */
export interface Program {
  readonly command: readonly string[];
  readonly folder: string;
  /** What differs from our own environment. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}

/** Those of this thread. */
const running = new Set<Child>();

/** One process, and the lines that go to and fro. */
class Child implements Channel {
  isBusy = true;
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly kill: () => void;
  private readonly closed: Promise<unknown>;
  private timer: NodeJS.Timeout | undefined;
  private vigil: NodeJS.Immediate | undefined;
  private seconds = 0;
  private mayStayAwake = false;
  private unsent = "";
  private unread = "";
  private stderr = "";
  /** The first thing that it did wrong. */
  private deed: string | undefined;
  private waiting: { resolve(answer: unknown): void } | undefined;

  constructor(readonly program: Program) {
    const [file, ...args] = program.command;
    this.process = spawn(file, args, {
      cwd: program.folder,
      env: { ...process.env, ...program.env },
      detached: HAS_GROUPS,
      windowsHide: true,
    });
    const { pid, stdin, stdout, stderr } = this.process;
    this.kill = pid === undefined ? () => undefined : enlist(pid);
    this.closed = new Promise((resolve) => this.process.on("close", resolve).on("error", resolve));
    this.process.on("error", (error) =>
      this.fail(
        `can't be started: ${quoted(file)}: ${codeOf(error) === "ENOENT" ? "there is no such program" : fileTrouble(error)}`,
      ),
    );
    // What it wrote last may arrive after the news of its end.
    this.process.on(
      "exit",
      (status, signal) =>
        void Promise.race([this.closed, sleep(SETTLING)]).then(() =>
          this.fail(
            `${signal ? `was killed by ${signal}` : `ended with the exit status ${status}`}${this.unread ? ` in the middle of the line ${quoted(this.unread)}` : ""}`,
          ),
        ),
    );
    stdin?.on("error", () => undefined);
    stdout?.setEncoding("utf8").on("data", (text: string) => this.read(text));
    stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.stderr = (this.stderr + text).slice(-KEPT_OF_STDERR.characters);
      process.stderr.write(printable(text.replaceAll("\r\n", "\n")));
    });
    running.add(this);
  }

  /** For one game, in which each answer may take this long. */
  take(seconds: number): this {
    if (seconds !== this.seconds) {
      clearTimeout(this.timer);
      this.timer = setTimeout(
        () => this.waiting && this.fail(this.silence()),
        Math.min(1000 * seconds, 2 ** 31 - 1),
      ).unref();
    }
    [this.isBusy, this.seconds, this.mayStayAwake] = [true, seconds, haveOwnCores()];
    return this;
  }

  /** It goes out with the next question, or when the game is over: each write wakes the process. */
  tell(message: object): void {
    this.unsent += `${JSON.stringify(message)}\n`;
  }

  ask(message: object): Promise<unknown> {
    if (this.deed !== undefined) return this.reject(this.deed);
    this.tell(message);
    this.flush();
    this.timer?.refresh();
    if (this.mayStayAwake) this.stayAwake(performance.now() + WAKEFUL);
    return new Promise((resolve) => (this.waiting = { resolve }));
  }

  async reject(deed: string): Promise<never> {
    // A senseless answer may be the second of two. Then the right one is still to come.
    await sleep(SETTLING);
    this.fail(deed);
    const lines = this.stderr.trimEnd().split(/\r?\n/).slice(-KEPT_OF_STDERR.lines);
    throw new (this.process.pid === undefined ? NotStarted : ProcessFault)(
      `${this.deed}${this.stderr.trim() ? `\nThe last lines of its stderr:\n${lines.map((line) => `  ${line}`).join("\n")}` : ""}`,
    );
  }

  release(): void {
    this.flush();
    this.isBusy = false;
  }

  /** Ends its input, and kills it if that doesn't make it exit. */
  async dismiss(): Promise<void> {
    this.process.stdin?.end();
    await Promise.race([this.closed, sleep(FAREWELL, undefined, { ref: false })]);
    this.fail("was stopped");
  }

  /** Stops it. An open question gets the reason. */
  fail(deed: string): void {
    this.deed ??= deed;
    running.delete(this);
    clearTimeout(this.timer);
    this.kill();
    this.process.stdout?.destroy();
    this.waiting?.resolve(this.reject(deed));
    this.waiting = undefined;
  }

  /** While an immediate is pending, the event loop looks for input without sleeping. */
  private stayAwake(until: number): void {
    clearImmediate(this.vigil);
    this.vigil = setImmediate(() => this.waiting && performance.now() < until && this.stayAwake(until));
  }

  private flush(): void {
    if (this.deed === undefined && this.unsent !== "") this.process.stdin?.write(this.unsent);
    this.unsent = "";
  }

  private silence(): string {
    const hint = this.unread
      ? `; it wrote ${quoted(this.unread)}, but no end of the line`
      : "; is its output flushed after each line?";
    return `gave no answer within ${this.seconds} s (moveTimeout)${hint}`;
  }

  private read(text: string): void {
    if (this.deed !== undefined) return;
    this.unread += text;
    if (3 * this.unread.length > MOST_LINE_BYTES && Buffer.byteLength(this.unread) > MOST_LINE_BYTES)
      return this.fail("wrote a line of more than the limit of 1 MB");
    if (!text.includes("\n")) return;
    const lines = this.unread.split("\n");
    this.unread = lines.pop() ?? "";
    const [line, second] = lines.map((each) => each.trim()).filter(Boolean);
    if (line === undefined) return;
    let answer: unknown;
    try {
      answer = JSON.parse(line);
    } catch {
      return this.fail(
        `wrote ${quoted(line)}, which isn't JSON; only answers may go to stdout, and all else to stderr`,
      );
    }
    if (!this.waiting || second !== undefined) return this.fail(UNASKED);
    this.waiting.resolve(answer);
    this.waiting = undefined;
  }
}

/** A process of this program that has nothing else to do; a new one if need be. */
export function connect(program: Program, seconds: number): Channel {
  const key = JSON.stringify(program);
  return (
    [...running].find((child) => !child.isBusy && JSON.stringify(child.program) === key) ?? new Child(program)
  ).take(seconds);
}

/** Those whose game was left unfinished are of no further use. */
export function stopBusyChildren(): void {
  for (const child of running) if (child.isBusy) child.fail("was stopped");
}

export async function dismissChildren(): Promise<void> {
  await Promise.all([...running].map((child) => child.dismiss()));
}
