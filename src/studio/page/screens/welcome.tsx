import type { JSX } from "preact";
import { attempt, act } from "../connection.js";
import { TableInput } from "../paste.js";

export function Welcome(): JSX.Element {
  return (
    <main class="welcome">
      <h1>How does your game really play?</h1>
      <p class="lede">Bring your units. Computer players try them in thousands of games, and you see what works.</p>
      <section class="card">
        <h2>Start from your spreadsheet</h2>
        <TableInput send={(table) => attempt("begin", { game: "lanes", table })} />
      </section>
      <section class="card">
        <h2>Or look around first</h2>
        <p class="buttons">
          <button onClick={() => act("begin", { game: "lanes" })}>Lanes: fire, water and plant</button>
          <button onClick={() => act("begin", { game: "mill" })}>Nine Men's Morris</button>
        </p>
      </section>
      <p class="note">Nothing is written to your disk until you press Save.</p>
    </main>
  );
}
