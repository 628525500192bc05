/** A bad config, file or flag. Nothing was played or overwritten. */
export class InputError extends Error {
  /** Tells it from a `RunError` where `instanceof` can't. */
  override readonly name = "InputError";
}

/** A start that can't be set up, because of what one of its keys holds. */
export class StartError extends InputError {
  constructor(
    readonly key: string,
    readonly reasons: readonly string[],
  ) {
    super(reasons.map((reason) => `${key}: ${reason}`).join("\n"));
  }
}

/** The run broke: an agent or a game misbehaved, the disk filled, or the queue is out of reach. */
export class RunError extends Error {
  /** Tells it from an `InputError` where `instanceof` can't. */
  override readonly name = "RunError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : undefined;
}

const FILE_TROUBLES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder, not a file",
  ENOTDIR: "a part of that path is a file, not a folder",
  EEXIST: "a file of that name is in the way",
  EACCES: "permission is denied",
  EPERM: "permission is denied, or another program holds it open",
  EBUSY: "another program holds it open",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would be larger than is allowed here",
};

/** The cause of a failed file operation, in plain words. */
export function fileTrouble(error: unknown): string {
  return FILE_TROUBLES[codeOf(error) ?? ""] ?? messageOf(error);
}
