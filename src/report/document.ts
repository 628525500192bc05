import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { variantInWords } from "../output/words.js";
import type { ExampleGame } from "../store/result.js";
import { type Content, Html, markup } from "./html.js";
import { withoutPrefix } from "./sections/reading.js";

/** The viewer's games may take this much of a page, which must stay small enough to mail. */
const MOST_GAME_BYTES = 2 * 2 ** 20;

export const asset = (name: string): string => readFileSync(new URL(`./${name}`, import.meta.url), "utf8");

/** A whole page that needs nothing else. Its policy lets no request out, and no script run but its own. */
export function documentOf(title: string, body: Content): string {
  const script = asset("page.js");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="sparring">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${new Html(asset("page.css"))}</style>
</head>
<body>
<main>${body}</main>
<script type="module">${new Html(script)}</script>
</body>
</html>
`.text;
}

/** The viewer, with as many of the games as fit, and always the first. */
export function viewerOf(games: readonly ExampleGame[]): Html {
  let bytes = 0;
  const texts = games
    .map((game) =>
      JSON.stringify({ ...game, title: withoutPrefix(variantInWords(game.title)) }).replaceAll("<", "\\u003c"),
    )
    .filter((text, i) => (bytes += Buffer.byteLength(text)) < MOST_GAME_BYTES || i === 0);
  const note =
    texts.length < games.length &&
    markup`<p>The first ${texts.length} of ${games.length} games fit into this page.</p>`;
  return markup`${note}<div id="viewer" tabindex="0" role="group" aria-label="Game viewer"><noscript>Stepping through games needs JavaScript.</noscript></div><script type="application/json" id="games">[${new Html(texts.join(","))}]</script>`;
}
