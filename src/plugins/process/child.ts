import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { markStarting } from "../../match/heartbeat.js";
import { type Channel, ProcessFault, NotStarted } from "../../match/outside.js";
import { printable } from "../../output/safe-text.js";
import { inAscii } from "../../util/ascii.js";
import { quoted } from "../../util/text.js";
import { enlist, START_SECONDS, type Stop } from "./children.js";
import { launch, type Program, whyNotStarted } from "./launch.js";

const MOST_LINE_BYTES = 2 ** 20;
const KEPT_OF_STDERR = { characters: 2000, lines: 8 };
/** In milliseconds: for what a process still has on its way to us, and for it to exit by itself. */
const SETTLING = 100;
const FAREWELL = 1000;
const LONGEST_TIMER = 2 ** 31 - 1;
const ONLY_ANSWERS = "only answers may go to stdout, and all else to stderr";

/** Those of this thread. */
const running = new Set<Child>();

/** Nothing, if the line isn't JSON. */
function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** One process, and the lines that go to and fro. */
class Child implements Channel {
  isBusy = true;
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly closed: Promise<unknown>;
  private stop: Stop | undefined;
  private timer: NodeJS.Timeout | undefined;
  private seconds = 0;
  /** Until its first answer, it has more time and may print a greeting. */
  private isStarting = true;
  private lastGreeting: string | undefined;
  private unsent = "";
  private unread = "";
  private stderr = "";
  /** The first thing that it did wrong. */
  private fault: string | undefined;
  private resolve: ((answer: unknown) => void) | undefined;

  constructor(readonly program: Program) {
    this.process = launch(program);
    const { pid, stdin, stdout, stderr } = this.process;
    this.stop = pid === undefined ? undefined : enlist(pid);
    this.closed = new Promise((resolve) => this.process.on("close", resolve).on("error", resolve));
    this.process.on("error", (error) => this.fail(whyNotStarted(program, error)));
    // What it wrote last may arrive after the news of its end.
    this.process.on("exit", async (status, signal) => {
      await Promise.race([this.closed, sleep(SETTLING)]);
      const end = signal ? `was killed by ${signal}` : `ended with the exit status ${status}`;
      this.fail(this.unread ? `${end} in the middle of the line ${quoted(this.unread)}` : end);
    });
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
    this.isBusy = true;
    this.seconds = seconds;
    return this;
  }

  /** It goes out with the next question, or when the game is over: each write wakes the process. */
  tell(message: object): void {
    this.unsent += `${inAscii(JSON.stringify(message))}\n`;
  }

  ask(message: object): Promise<unknown> {
    if (this.fault !== undefined) return this.reject(this.fault);
    this.tell(message);
    this.flush();
    markStarting(this.isStarting);
    const seconds = this.seconds + (this.isStarting ? START_SECONDS : 0);
    this.timer = setTimeout(() => this.fail(this.silence()), Math.min(1000 * seconds, LONGEST_TIMER));
    return new Promise((resolve) => (this.resolve = resolve));
  }

  async reject(fault: string): Promise<never> {
    // A senseless answer may be the second of two. Then the right one is still to come.
    await sleep(SETTLING);
    this.fail(fault);
    const lines = this.stderr.trimEnd().split(/\r?\n/).slice(-KEPT_OF_STDERR.lines);
    const tail = this.stderr.trim() && `\nThe last lines of its stderr:\n  ${lines.join("\n  ")}`;
    throw new (this.process.pid === undefined ? NotStarted : ProcessFault)(this.fault + tail);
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
  fail(fault: string): void {
    this.fault ??= fault;
    running.delete(this);
    this.stop?.(this.process.exitCode !== null);
    this.stop = undefined;
    this.process.stdout?.destroy();
    if (this.resolve) this.settle(this.reject(fault));
  }

  private settle(answer: unknown): void {
    clearTimeout(this.timer);
    markStarting(false);
    this.resolve?.(answer);
    this.resolve = undefined;
  }

  private flush(): void {
    if (this.fault === undefined && this.unsent !== "") this.process.stdin?.write(this.unsent);
    this.unsent = "";
  }

  private silence(): string {
    const limit = `${this.seconds} s (moveTimeout)${this.isStarting ? ` and the ${START_SECONDS} s that it has to start` : ""}`;
    const hint = this.unread
      ? `it wrote ${quoted(this.unread)}, but no end of the line`
      : this.isStarting && this.lastGreeting
        ? `its last line was ${quoted(this.lastGreeting)}, which isn't JSON`
        : "is its output flushed after each line?";
    return `gave no answer within ${limit}; ${hint}`;
  }

  private read(text: string): void {
    if (this.fault !== undefined) return;
    this.unread += text;
    if (3 * this.unread.length > MOST_LINE_BYTES && Buffer.byteLength(this.unread) > MOST_LINE_BYTES)
      return this.fail("wrote a line of more than the limit of 1 MB");
    if (!text.includes("\n")) return;
    const lines = this.unread.split("\n");
    this.unread = lines.pop() ?? "";
    const answers: unknown[] = [];
    for (const line of lines.map((each) => each.trim()).filter(Boolean)) {
      const answer = parsed(line);
      if (answer !== undefined) {
        this.isStarting = false;
        answers.push(answer);
      } else if (this.isStarting) {
        this.lastGreeting = line;
        process.stderr.write(`${printable(line)}\n`);
      } else return this.fail(`wrote ${quoted(line)}, which isn't JSON; ${ONLY_ANSWERS}`);
    }
    if (answers.length === 0) return;
    if (!this.resolve || answers.length > 1)
      return this.fail(`answered twice, or wrote a line unasked; ${ONLY_ANSWERS}`);
    this.settle(answers[0]);
  }
}

/** A process of this program that has nothing else to do; a new one if need be. */
export function connect(program: Program, seconds: number): Channel {
  const key = JSON.stringify(program);
  const idle = [...running].find((child) => !child.isBusy && JSON.stringify(child.program) === key);
  return (idle ?? new Child(program)).take(seconds);
}

/** Those whose game was left unfinished are of no further use. */
export function stopBusyChildren(): void {
  for (const child of running) if (child.isBusy) child.fail("was stopped");
}

export async function dismissChildren(): Promise<void> {
  await Promise.all([...running].map((child) => child.dismiss()));
}
