import type { JSX } from "preact";
import type { ProjectView } from "../../protocol.js";
import { rowsFor } from "../fields.js";
import { LivePanel } from "../results.js";

export function RulesScreen({ rules, agent }: ProjectView): JSX.Element {
  const questions = rules
    .filter(({ isQuestion }) => isQuestion)
    .sort((a, b) => Number(b.kind === "choice") - Number(a.kind === "choice"));
  const others = rules.filter(({ isQuestion }) => !isQuestion);
  return (
    <div class="columns">
      <div>
        {questions.length > 0 && (
          <section class="card">
            <h2>How does your game work?</h2>
            <p class="note">
              These answers change the findings most. A rule is <b>given</b> if the design states it, and <b>assumed</b>{" "}
              if we had to guess.
            </p>
            {rowsFor(questions)}
          </section>
        )}
        <details class="card" open={questions.length === 0}>
          <summary>{questions.length > 0 ? "All other rules" : "The rules"}</summary>
          {others.length > 0 ? rowsFor(others) : <p>This game has no rules that a form can hold.</p>}
        </details>
      </div>
      <LivePanel title={`How ${agent} does`} has="standings" />
    </div>
  );
}
