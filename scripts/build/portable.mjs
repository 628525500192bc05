import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licences } from "./licences.mjs";

/** A page may read the file in any encoding, and esbuild escapes nothing in regular expressions. */
const inAscii = (code) =>
  code.replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** While it loads, jsep calls one function that came after ES2015. */
const olderJsep = {
  name: "older-jsep",
  setup(each) {
    each.onLoad({ filter: /[\\/]jsep\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace("!stdClassProps.includes(prop)", "stdClassProps.indexOf(prop) < 0"),
    }));
  },
};

/** The code of ai.js, for engines as old as ES2015. It travels alone, so it carries its libraries' licences. */
export async function buildPortable() {
  const { outputFiles, metafile } = await build({
    entryPoints: ["src/games/lanes/portable/main.ts"],
    bundle: true,
    globalName: "portable",
    target: "es2015",
    plugins: [olderJsep],
    metafile: true,
    write: false,
  });
  const notices = licences(Object.keys(metafile.inputs)).map((text) => `/*!\n${text}\n*/\n`);
  writeFileSync("dist/portable-lanes.js", inAscii(notices.join("") + outputFiles[0].text));
}
