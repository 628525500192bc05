import { leave } from "../plugins/exit-guard.js";

const STATUS = { SIGINT: 130, SIGTERM: 143 } as const;

export class Interrupted extends Error {
  readonly status: number;

  constructor(signal: keyof typeof STATUS) {
    super(signal === "SIGINT" ? "interrupted" : "terminated");
    this.status = STATUS[signal];
  }
}

let controller: AbortController | undefined;

/** Aborts on Ctrl-C or SIGTERM, so that work can be saved. Asked again a moment later, it leaves at once. */
export function interruption(): AbortSignal {
  if (controller) return controller.signal;
  controller = new AbortController();
  let firstAsked = Infinity;
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.on(signal, () => {
      // npm passes a terminal's Ctrl-C on, so one press arrives twice.
      if (performance.now() - firstAsked > 1000) leave(STATUS[signal]);
      firstAsked = Math.min(firstAsked, performance.now());
      controller?.abort(new Interrupted(signal));
    });
  }
  return controller.signal;
}
