import { RedisConnection } from "bullmq";
import { Redis, type RedisOptions } from "ioredis";
import { codeOf, InputError, messageOf, RunError } from "../../contract/errors.js";
import { valueAt } from "../../util/json.js";
import { listOf } from "../../util/text.js";

/** How long Redis may be out of reach before a run gives up. It can then be resumed. */
export const PATIENCE_SECONDS = 12;

/** Node's codes for a certificate that isn't trusted. */
const BAD_CERTIFICATE = /CERT|^UNABLE_TO_VERIFY_LEAF_SIGNATURE$/;

/** Where a Redis is. Only `shown` may ever be printed. */
export interface Address {
  readonly shown: string;
  readonly options: RedisOptions;
}

/** An empty URL stands for $SPARRING_QUEUE. The password may also be in $SPARRING_QUEUE_PASSWORD. */
export function addressOf(given: string): Address {
  const text = given || process.env.SPARRING_QUEUE;
  if (!text)
    throw new InputError(
      "--queue: expected the address of a Redis, such as redis://localhost:6379, here or in SPARRING_QUEUE",
    );
  try {
    const { protocol, hostname, port, username, password, pathname, search, hash } = new URL(text);
    if (!/^rediss?:$/.test(protocol) || hostname === "" || !/^\/?\d*$/.test(pathname) || search || hash)
      throw new Error();
    const host = hostname.replace(/^\[|\]$/g, "");
    const options: RedisOptions = {
      host,
      port: Number(port || 6379),
      db: Number(pathname.slice(1)),
      username: decodeURIComponent(username) || undefined,
      password: decodeURIComponent(password) || process.env.SPARRING_QUEUE_PASSWORD,
      tls: protocol === "rediss:" ? { servername: /^[\d.]+$|:/.test(host) ? undefined : host } : undefined,
      // Commands wait for a Redis that is restarting; BullMQ requires that too.
      maxRetriesPerRequest: null,
      retryStrategy: (attempt) => Math.min(100 * attempt, 500),
    };
    return { shown: `${protocol}//${hostname}:${options.port}${pathname}`, options };
  } catch {
    // The text isn't repeated: it may hold a password.
    throw new InputError(
      "--queue: expected redis://[user:password@]host[:port][/db], or rediss:// for TLS; percent-encode signs such as / and # in a password",
    );
  }
}

export function unreachable({ shown, options: { password } }: Address, error: unknown): RunError {
  const cause = error instanceof AggregateError ? messageOf(error.errors[0]) : messageOf(error);
  return new RunError(`can't use the queue at ${shown}: ${password ? cause.replaceAll(password, "…") : cause}`);
}

/** Resolves once Redis answers. It waits a little for one that is starting, but not for a wrong password. */
export function connect(address: Address, signal?: AbortSignal): Promise<Redis> {
  const redis = new Redis(address.options);
  let cause: unknown = "it doesn't answer";
  return new Promise((resolve, reject) => {
    const settle = (error?: unknown): void => {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", abort);
      redis.removeAllListeners("error").on("error", () => undefined);
      if (error === undefined) return resolve(redis);
      redis.disconnect();
      reject(error as Error);
    };
    const abort = (): void => settle(signal?.reason);
    const deadline = setTimeout(() => settle(unreachable(address, cause)), 6000);
    signal?.addEventListener("abort", abort);
    redis.on("error", (error) => {
      cause = error;
      if (isRefusal(error) || BAD_CERTIFICATE.test(String(codeOf(error)))) settle(unreachable(address, error));
    });
    redis.ping().then(
      () => settle(),
      (error: unknown) => settle(unreachable(address, error)),
    );
  });
}

/** By Redis's protocol, the first word of an error is its code. */
const replyCodeOf = (error: unknown): string | undefined =>
  error instanceof Error && error.name === "ReplyError" ? error.message.split(" ")[0] : undefined;

/** An answer of Redis that trying again won't change. A full server also answers ERR, but while we connect. */
export function isRefusal(error: unknown): boolean {
  const code = replyCodeOf(error);
  const command = valueAt(error, ["command", "name"]) as string | undefined;
  if (code === "ERR") return command !== undefined && !["hello", "auth", "client", "info"].includes(command);
  return code === "NOPERM" || code === "NOAUTH" || code === "WRONGPASS";
}

/** Refuses a Redis whose user may not run one of these commands, which `-@dangerous` takes away, or that is too old. */
export async function demand(redis: Redis, address: Address, commands: readonly string[]): Promise<void> {
  const lacking: string[] = [];
  for (const command of commands) {
    const [name, ...words] = command.split(" ");
    await redis.call(name, ...words).catch((error: unknown) => replyCodeOf(error) && lacking.push(command));
  }
  const refuse = (why: string): never => {
    redis.disconnect();
    throw unreachable(address, why);
  };
  const rules = lacking.map((command) => `+${command.toLowerCase().replace(" ", "|")}`).join(" ");
  if (rules) refuse(`sparring needs ${listOf(lacking)}, which this Redis refuses; add ${rules} to its user's ACL`);
  const { minimumVersion } = RedisConnection;
  const [, version = minimumVersion] = /^redis_version:(\S+)/m.exec(await redis.info()) ?? [];
  if (version.localeCompare(minimumVersion, "en", { numeric: true }) < 0)
    refuse(`it is Redis ${version}, and sparring needs ${minimumVersion} or later`);
}
