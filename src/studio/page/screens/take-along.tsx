import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { listOf } from "../../../util/text.js";
import type { ProjectView } from "../../protocol.js";
import { answerTo, request } from "../connection.js";
import { CommandLine } from "../results.js";
import { AgentPicker } from "./ai.js";

interface OfferProps {
  readonly title: string;
  readonly words: string;
  readonly label: string;
  readonly command: string;
  readonly isPrimary?: boolean;
  work(): Promise<string | undefined>;
}

function Offer({ title, words, label, command, isPrimary, work }: OfferProps): JSX.Element {
  const [state, setState] = useState<{ isBusy?: boolean; said?: string; trouble?: string }>({});
  const go = (): void => {
    setState({ isBusy: true });
    work().then(
      (said) => setState({ said }),
      (error: Error) => setState({ trouble: error.message }),
    );
  };
  return (
    <section class="card offer">
      <h2>{title}</h2>
      <p>{words}</p>
      <p class="buttons">
        <button class={isPrimary ? "primary" : ""} disabled={state.isBusy} onClick={go}>
          {state.isBusy ? "Working…" : label}
        </button>
      </p>
      <p class={state.trouble ? "trouble" : "note"} role="status">
        {state.trouble ?? state.said}
      </p>
      <CommandLine command={`npx sparring ${command}`} />
    </section>
  );
}

const downloading = (name: string): Pick<OfferProps, "label" | "work"> => ({
  label: `Download ${name}`,
  async work() {
    const href = URL.createObjectURL(await (await request(`/download/${name}`)).blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
});

const writingGate = async (): Promise<string> => `Wrote ${listOf(await answerTo<string[]>("gate"))}.`;

export function TakeAlongScreen(project: ProjectView): JSX.Element {
  const { agents, agent, words } = project;
  const { isPortable, playbook } = agents.find(({ name }) => name === agent) ?? agents[0];
  const exporting = `export ${words.file} --agent ${words.agent}`;
  return (
    <>
      <section class="card">
        <div class="heading">
          <h2>Take it along</h2>
          <AgentPicker {...project} />
        </div>
      </section>
      <div class="offers">
        {isPortable && (
          <Offer
            isPrimary
            title="The AI, for your game"
            words="One file for a browser game or RPG Maker, with your rules and your levels in it."
            command={exporting}
            {...downloading("ai.js")}
          />
        )}
        {playbook && (
          <Offer
            title="The strategy, in words"
            words="All that it takes to build this AI by hand, in any engine."
            command={exporting}
            {...downloading("strategy.md")}
          />
        )}
        {isPortable && (
          <Offer
            title="Positions to test with"
            words="What the AI would do in 300 positions, to check your own version against."
            command={exporting}
            {...downloading("decisions.csv")}
          />
        )}
        <Offer
          title="The report"
          words="One page with findings, charts and games to watch. You can mail it."
          command={`run ${words.file} --report`}
          {...downloading("report.html")}
        />
        <Offer
          title="The tables"
          words="Win rates, breakthroughs and bonus points, for your spreadsheet."
          command={`run ${words.file} --xlsx`}
          {...downloading("results.xlsx")}
        />
        <Offer
          title="A guard for later changes"
          words="A gate fails when the AI gets weaker or a unit unfair. GitHub can run it on every change."
          command="gate gate.json"
          label="Write the gate"
          work={writingGate}
        />
      </div>
    </>
  );
}
