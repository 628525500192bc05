import junit from "junit-report-builder";
import { sentences } from "../../engine/answers.js";
import { type Answer, LEADING_ANSWERS, nextInWords } from "../../output/answer.js";
import { commandText, markdownCode, markdownText, printable } from "../../output/safe-text.js";
import type { GateDetails } from "./verdicts.js";

const UNFINISHED = "The gate didn't finish, so it has no verdict. Its output says why.";

export const UNFINISHED_MARKDOWN = `### sparring gate ⚠️\n\n${UNFINISHED}\n`;

// Its types describe an ES module's default export, but it is CommonJS, and that export is the module itself.
const newBuilder = (): ReturnType<typeof junit.default.newBuilder> =>
  (junit as unknown as typeof junit.default).newBuilder();

export function unfinishedJunit(): string {
  const builder = newBuilder();
  builder.testSuite().name("sparring gate").testCase().className("sparring").name("gate").error(UNFINISHED);
  return `${builder.build()}\n`;
}

/** An undecided check counts as `undecided` says; by default it is an error, since the command fails on it. */
export function junitOf(name: string, { checks }: GateDetails, undecided?: "pass" | "fail"): string {
  const builder = newBuilder();
  const suite = builder.testSuite().name(printable(`sparring gate: ${name}`));
  for (const check of checks) {
    const { headline, advice, evidence } = check.answer;
    const summary = printable([headline, advice, nextInWords(check.answer)].filter(Boolean).join(" "));
    const output = [printable(check.summary), summary, printable(evidence)].join("\n");
    const test = suite
      .testCase()
      .className(`sparring.${check.type}`)
      .name(printable(check.name))
      // The builder escapes only the first end of a CDATA section.
      .standardOutput(output.replaceAll("]]>", "]] >"));
    const verdict = check.verdict === "undecided" && check.doubt === null ? (undecided ?? "undecided") : check.verdict;
    if (verdict === "fail") test.failure(summary);
    else if (verdict === "undecided") test.error(summary);
    else if (check.verdict === "undecided") test.skipped();
  }
  return `${builder.build()}\n`;
}

export function markdownOf(name: string, { verdict, checks }: GateDetails, answers: readonly Answer[]): string {
  const sign = { pass: "✅", fail: "❌", undecided: "⚠️" };
  const leading = answers.slice(0, LEADING_ANSWERS).map(({ headline, advice, next }) => {
    const command = next && `Next: ${markdownCode(commandText(next))}`;
    return sentences(`- **${markdownText(headline)}**`, advice && markdownText(advice), command);
  });
  const rows = checks.map(
    (check) =>
      `| ${sign[check.verdict]} ${check.verdict} | ${markdownText(check.name)} | ${markdownText(check.answer.evidence)} |`,
  );
  const heading = `### sparring gate: ${markdownText(name)} ${sign[verdict]}`;
  return [heading, "", ...leading, "", "| verdict | check | evidence |", "|---|---|---|", ...rows, ""].join("\n");
}
