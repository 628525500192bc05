import type { Problem } from "../../contract/game.js";
import { signal } from "@preact/signals";
import type { View } from "../protocol.js";

/** Nothing until the first news. */
export const view = signal<View | undefined>(undefined);
export const isGone = signal(false);
/** What there is to say of the last thing that has no field of its own. */
export const notice = signal<string | undefined>(undefined);

/** With the token, which the page's own address has. */
export const addressOf = (path: string): string => `${path}${location.search}`;

export function listen(): void {
  const events = new EventSource(addressOf("/events"));
  events.onmessage = ({ data }: MessageEvent<string>) => {
    view.value = JSON.parse(data) as View;
    isGone.value = false;
  };
  events.onerror = () => (isGone.value = true);
}

/** Rejects with the server's own words. */
export async function request(path: string, body?: object): Promise<Response> {
  const response = await fetch(addressOf(path), body && { method: "POST", body: JSON.stringify(body) }).catch(() =>
    Promise.reject(new Error("The studio can't be reached.")),
  );
  if (response.ok) return response;
  const { error, problems } = (await response.json().catch(() => ({}))) as { error?: string; problems?: unknown };
  throw new Error(error ?? response.statusText, { cause: problems });
}

/** Returns what went wrong, if anything did. */
const send = (action: string, body: object, words = ({ message }: Error) => message): Promise<string | undefined> =>
  request(`/do/${action}`, body).then(() => undefined, words);

/** A field shows where a problem is, so its message needn't. */
const withoutPlaces = ({ message, cause }: Error): string =>
  Array.isArray(cause) && cause.length > 0 ? cause.map((problem: Problem) => problem.message).join("\n") : message;

let latest: Promise<unknown> = Promise.resolve();

/** Requests go out one at a time, so that Save comes after the edit before it. */
function inTurn<T>(work: () => Promise<T> | T): Promise<T> {
  const done = latest.then(work);
  latest = done;
  return done;
}

export const attempt = (action: string, body: object = {}): Promise<string | undefined> =>
  inTurn(() => send(action, body));

export function act(action: string, body?: object): void {
  void attempt(action, body).then((trouble) => (notice.value = trouble));
}

/** What the server answers to an action. */
export async function answerTo<Answer>(action: string): Promise<Answer> {
  return ((await (await request(`/do/${action}`, {})).json()) as { answer: Answer }).answer;
}

/** Shows what the server has to say of it, whether or not it worked. */
export async function save(): Promise<void> {
  notice.value = await inTurn(() => answerTo<string | undefined>("save").catch(({ message }: Error) => message));
}

const wanted = new Map<string, unknown>();

/** Of the edits that wait for one place, only the last is sent. */
export function edit(path: readonly string[], value: unknown): Promise<string | undefined> {
  const key = JSON.stringify(path);
  wanted.set(key, value);
  return inTurn(() => {
    const isDue = wanted.has(key);
    const last = wanted.get(key);
    wanted.delete(key);
    return isDue ? send("edit", { path, value: last }, withoutPlaces) : undefined;
  });
}

/** As a request takes a table. */
export async function tableOfFile(file: Blob, name: string): Promise<{ name: string; base64: string }> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name, base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}
