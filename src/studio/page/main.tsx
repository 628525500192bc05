import { signal } from "@preact/signals";
import { type JSX, render } from "preact";
import { useEffect } from "preact/hooks";
import type { ProjectView } from "../protocol.js";
import { notice, isGone, act, save, view, listen } from "./connection.js";
import { AiScreen } from "./screens/ai.js";
import { PlayScreen } from "./screens/play.js";
import { RulesScreen } from "./screens/rules.js";
import { TakeAlongScreen } from "./screens/take-along.js";
import { UnitsScreen } from "./screens/units.js";
import { Welcome } from "./screens/welcome.js";

const SCREENS = [
  { id: "rules", title: "Rules", Screen: RulesScreen, topic: "standings", jobs: [] },
  { id: "units", title: "Units", Screen: UnitsScreen, topic: "verdicts", jobs: ["fix"] },
  { id: "ai", title: "AI", Screen: AiScreen, topic: "standings", jobs: ["exploit", "improve", "levels"] },
  { id: "play", title: "Play", Screen: PlayScreen, topic: "nothing", jobs: ["script"] },
  { id: "take", title: "Take it along", Screen: TakeAlongScreen, topic: "nothing", jobs: [] },
];

const place = signal(location.hash.slice(1));
addEventListener("hashchange", () => {
  place.value = location.hash.slice(1);
  notice.value = undefined;
});

function Banners({ project }: { project?: ProjectView }): JSX.Element {
  return (
    <div class="banners" role="alert">
      {isGone.value && (
        <p class="banner">The studio has stopped. Start it again in its window, and open the address that it prints.</p>
      )}
      {project?.trouble && (
        <p class="banner">A file on disk has a mistake, so you see its last good version. {project.trouble}</p>
      )}
      {project?.isInConflict && (
        <p class="banner buttons">
          A file has changed on disk, and you have unsaved edits.
          <button onClick={() => act("reload", { keepsEdits: true })}>Keep my edits on top of it</button>
          <button onClick={() => act("reload", { keepsEdits: false })}>Drop my edits</button>
        </p>
      )}
      {notice.value && (
        <p class="banner buttons">
          {notice.value}
          <button onClick={() => (notice.value = undefined)}>OK</button>
        </p>
      )}
    </div>
  );
}

function Workbench(project: ProjectView): JSX.Element {
  const { file, isUnsaved, canUndo, reading, notes, units } = project;
  const screens = SCREENS.filter(({ id }) => id !== "units" || units);
  const wanted = screens.findIndex(({ id }) => id === place.value);
  const at = Math.max(0, wanted);
  const { id: screen, Screen, topic, title } = screens[at];
  const next = screens[at + 1];
  const job = view.value?.job;
  const lookOf = (jobs: string[], i: number): string => (job && jobs.includes(job.kind) && i !== at ? "busy" : "");
  useEffect(() => {
    act("watch", { topic });
    scrollTo(0, 0);
  }, [at]);
  return (
    <>
      <header class="masthead">
        <span class="brand">sparring</span>
        <nav aria-label="Screens">
          {screens.map(({ id, title: name, jobs }, i) => (
            <a key={id} href={`#${id}`} aria-current={i === at ? "page" : undefined} class={lookOf(jobs, i)}>
              {name}
            </a>
          ))}
        </nav>
        <div class="filing">
          <span class="note" role="status">
            {file}
            {isUnsaved ? ", not saved" : ""}
          </span>
          <button disabled={!canUndo} onClick={() => act("undo")}>
            Undo
          </button>
          <button class={isUnsaved ? "primary" : ""} disabled={!isUnsaved} onClick={save}>
            Save
          </button>
        </div>
      </header>
      <Banners project={project} />
      <main>
        <h1 class="unseen">{title}</h1>
        {reading.length > 0 && (at === 0 || screen === "units") && <p class="note reading">{reading.join("\n")}</p>}
        <Screen {...project} />
        {notes.map((note) => (
          <p key={note} class="note">
            {note}
          </p>
        ))}
        {next && (
          <p class="onward">
            <a href={`#${next.id}`}>Next: {next.title} →</a>
          </p>
        )}
      </main>
    </>
  );
}

function App(): JSX.Element {
  const project = view.value?.project;
  if (project) return <Workbench {...project} />;
  return (
    <>
      <Banners />
      {view.value && <Welcome />}
      {!view.value && !isGone.value && (
        <main>
          <p class="note waiting">Opening…</p>
        </main>
      )}
    </>
  );
}

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
  event.preventDefault();
  // Leaving a field sends what was typed into it.
  (document.activeElement as HTMLElement | null)?.blur();
  void save();
});

listen();
render(<App />, document.body);
