import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ProjectView, JobKind } from "../../protocol.js";
import { act } from "../connection.js";
import { Checkbox, Choice, rowsFor } from "../fields.js";
import { useEffort, JobPanel, LivePanel } from "../results.js";
import { PlaybookEditor } from "./playbook.js";

export function AgentPicker({ agents, agent }: ProjectView): JSX.Element {
  const names = agents.map(({ name }) => name);
  const watch = (name: string): void => act("watch", { agent: name });
  return <Choice lead="The AI" label="The AI" value={agent} choices={names} onChoose={watch} />;
}

function Searches({ canImprove }: { canImprove: boolean }): JSX.Element {
  const [effort, budget] = useEffort();
  const [wins, setWins] = useState("80, 50, 20");
  const [tricks, setTricks] = useState(true);
  const start = (kind: JobKind, more?: object) => (): void => act("start", { kind, budget, ...more });
  return (
    <section class="card">
      <h2>Let the computer search</h2>
      <div class="searches">
        <div>
          <button class="primary" onClick={start("exploit")}>
            Find tricks
          </button>
          <small>Is there a list of moves that beats it blindly?</small>
        </div>
        {canImprove && (
          <div>
            <button onClick={start("improve", { tricks })}>Improve it</button>
            <small>Which few changes make it better?</small>
            <Checkbox label="Harder to trick, too" isOn={tricks} set={setTricks} />
          </div>
        )}
        <div>
          <button onClick={start("levels", { wins: wins.match(/\d+(\.\d+)?/g)?.map(Number) ?? [] })}>
            Make levels
          </button>
          <small>How often should a player win at each, in percent?</small>
          <input
            type="text"
            aria-label="How often a player should win"
            value={wins}
            onInput={(event) => setWins(event.currentTarget.value)}
          />
        </div>
      </div>
      <p class="buttons">{effort}</p>
    </section>
  );
}

export function AiScreen(project: ProjectView): JSX.Element {
  const { agents, agent, types } = project;
  const { fields, playbook } = agents.find(({ name }) => name === agent) ?? agents[0];
  const weights = fields.filter(({ path }) => path[2] === "weights");
  const others = fields.filter((field) => !weights.includes(field));
  return (
    <div class="columns">
      <div>
        <section class="card">
          <div class="heading">
            <h2>{weights.length > 0 ? "What it cares about" : "How it plays"}</h2>
            <AgentPicker {...project} />
          </div>
          {rowsFor(weights.length > 0 ? weights : others, true)}
          {weights.length > 0 && (
            <details>
              <summary>More options</summary>
              {rowsFor(others, true)}
            </details>
          )}
        </section>
        <Searches canImprove={playbook !== undefined} />
        <JobPanel kinds={["exploit", "improve", "levels"]} />
        {playbook && <PlaybookEditor {...{ agent, playbook }} />}
      </div>
      <LivePanel title={`How ${agent} does`} has="standings">
        {types.length > 0 && (
          <Choice
            label="Add an opponent"
            value=""
            choices={[["", "Add an opponent…"], ...types]}
            onChoose={(type) => act("add-agent", { type })}
          />
        )}
      </LivePanel>
    </div>
  );
}
