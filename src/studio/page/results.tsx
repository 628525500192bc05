import type { JSX, RenderableProps } from "preact";
import { useRef, useEffect, useState } from "preact/hooks";
import { makeSortable } from "../../report/page/sorting.js";
import { grouped } from "../../util/text.js";
import type { JobKind, JobRequest, JobView, LiveView, Standing } from "../protocol.js";
import { view, act, addressOf } from "./connection.js";
import { Choice } from "./fields.js";

export function CommandLine({ command }: { command: string }): JSX.Element {
  return (
    <p class="command">
      <span>{view.value?.project?.isUnsaved ? "After saving, this gives the same:" : "This gives the same:"}</span>{" "}
      <code>{command}</code>
    </p>
  );
}

/** The button that starts each kind of job, and the heading of its panel. */
const JOBS: Record<JobKind, { start: string; title: string }> = {
  fix: { start: "Look for a fair table", title: "Fixing the table" },
  exploit: { start: "Look for a trick", title: "Looking for tricks" },
  improve: { start: "Look for a better AI", title: "Improving the AI" },
  levels: { start: "Make the levels", title: "Making levels" },
  script: { start: "Try my plan", title: "Trying your plan" },
};

const Failure = ({ text }: { text?: string }): JSX.Element | null =>
  text ? (
    <p class="warning" role="alert">
      {text}
    </p>
  ) : null;

/** The button for a finding's next step. */
function NextJob(job: JobRequest): JSX.Element {
  return (
    <button onClick={() => act("start", job)}>
      {JOBS[job.kind].start}
      {job.budget !== undefined && `, with ${grouped(job.budget)} games`}
    </button>
  );
}

function StandingRow({ opponent, shares: [losses, draws, wins], wins: shown, score, saved }: Standing): JSX.Element {
  const isReal = saved?.verdict === "better" || saved?.verdict === "worse";
  return (
    <li class="standing">
      <p>
        <b class="figure">{shown}</b>{" "}
        <span>
          wins against <b>{opponent}</b>
        </span>
      </p>
      <div class="stack" aria-hidden="true">
        {Object.entries({ good: wins, open: draws, bad: losses }).map(([tone, share]) => (
          <i key={tone} class={tone} style={{ flex: share }} />
        ))}
      </div>
      <p class="note score">Score {score}</p>
      {saved && (
        <p class={`change ${isReal ? "real" : "noise"}`}>
          {isReal ? (
            <span class={`chip ${saved.verdict === "better" ? "good" : "bad"}`}>{saved.change}</span>
          ) : (
            `${saved.change}, which may be noise.`
          )}{" "}
          Before your edits: {saved.wins}
        </p>
      )}
    </li>
  );
}

/** `has` says whether the figures at hand are this screen's. */
type LiveProps = RenderableProps<{ title: string; has: keyof LiveView }>;

/** What is being worked out beside the form. */
export function LivePanel({ title, has, children }: LiveProps): JSX.Element {
  const { live } = view.value ?? {};
  const isReady = live?.[has] !== undefined;
  return (
    <aside class="card live" aria-label={title} aria-busy={!live?.isDone} data-version={live?.version}>
      <h2>{title}</h2>
      <Failure text={live?.failure} />
      {!live?.failure && !isReady && <p class="note waiting">Playing the first games…</p>}
      {live && isReady && (
        <>
          {live.standings?.length === 0 && <p>It meets nobody yet. Add an opponent.</p>}
          <ul class="standings">
            {live.standings?.map((standing) => (
              <StandingRow key={standing.opponent} {...standing} />
            ))}
          </ul>
          {children}
          {live.answers.slice(0, 3).map(({ headline, advice, job, command }, i, shown) => (
            <p key={headline} class="finding">
              {headline}
              {advice && live.isDone && has === "verdicts" && <small>{advice}</small>}
              {command && live.isDone && (
                <small>
                  <code>{command}</code>
                </small>
              )}
              {job && live.isDone && i === shown.findIndex((each) => each.job) && <NextJob {...job} />}
            </p>
          ))}
          <p class={`note games ${live.isDone ? "" : "waiting"}`}>
            {grouped(live.games)} {live.isDealt ? "games with dealt units" : "games each"}
            {live.isDone ? "." : ", and playing on…"}
          </p>
          <CommandLine command={live.command} />
        </>
      )}
    </aside>
  );
}

function Progressing({ progress }: JobView): JSX.Element {
  return (
    <>
      <progress aria-label="Progress" max={progress?.total} value={progress?.played} />
      <p class="note">
        {progress
          ? `${grouped(progress.played)} of at most ${grouped(progress.total)} games${progress.best ? `; so far, ${progress.best}` : ""}.`
          : "Starting…"}{" "}
        You can go on working.
      </p>
    </>
  );
}

/** The long study, if it is one of these kinds. */
export function JobPanel({ kinds }: { kinds: readonly JobKind[] }): JSX.Element | null {
  const { job } = view.value ?? {};
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.scrollIntoView({ block: "nearest", behavior: "smooth" }), [job?.status]);
  useEffect(
    () => panel.current?.querySelectorAll<HTMLTableElement>("table.sortable").forEach(makeSortable),
    [job?.summary],
  );
  if (!job || !kinds.includes(job.kind)) return null;
  return (
    <section class="card job" ref={panel} aria-label={JOBS[job.kind].title} data-status={job.status}>
      <h2>{JOBS[job.kind].title}</h2>
      {job.status === "running" && <Progressing {...job} />}
      {job.status === "stopped" && <p>Stopped. Nothing was changed.</p>}
      <Failure text={job.failure} />
      {/* The report's own markup, in which every name is escaped. */}
      {job.summary && <div class="summary" dangerouslySetInnerHTML={{ __html: job.summary }} />}
      <p class="buttons">
        {job.offer && (
          <button class="primary" onClick={() => act("accept")}>
            {job.offer}
          </button>
        )}
        {job.next && <NextJob {...job.next} />}
        {job.status === "running" ? (
          <button onClick={() => act("stop")}>Stop</button>
        ) : (
          <button onClick={() => act("dismiss")}>{job.offer ? "No, leave it" : "Close"}</button>
        )}
        {job.summary && (
          <a href={addressOf("/job-report")} target="_blank" rel="noreferrer">
            Open the whole report
          </a>
        )}
      </p>
      <CommandLine command={job.command} />
    </section>
  );
}

const EFFORTS: [string, string][] = [
  ["", "thoroughly"],
  ["200000", "quickly"],
  ["20000", "for a moment"],
];

/** A choice of how long to search, and the budget that it stands for. */
export function useEffort(): [JSX.Element, number | undefined] {
  const [effort, setEffort] = useState("");
  const choice = (
    <Choice lead="Search" label="How long to search" value={effort} choices={EFFORTS} onChoose={setEffort} />
  );
  return [choice, Number(effort) || undefined];
}
