import junit from "junit-report-builder";
import { markdownText, printable } from "../../output/safe-text.js";
import type { GateDetails } from "./verdicts.js";

export const JUNIT_MARK = /<testsuite name="sparring gate/;
export const MARKDOWN_MARK = /### sparring gate/;

/** An undecided check counts as `undecided` says; by default it is an error, since the command fails on it. */
export function junitOf(name: string, { checks }: GateDetails, undecided?: "pass" | "fail"): string {
  // Its types describe an ES module's default export, but it is CommonJS, and that export is the module itself.
  const builder = (junit as unknown as typeof junit.default).newBuilder();
  const suite = builder.testSuite().name(printable(`sparring gate: ${name}`));
  for (const check of checks) {
    const summary = printable(check.summary);
    const test = suite
      .testCase()
      .className(`sparring.${check.type}`)
      .name(printable(check.name))
      .standardOutput(summary);
    const verdict = check.verdict === "undecided" && !check.repeats ? (undecided ?? "undecided") : check.verdict;
    if (verdict === "fail") test.failure(summary);
    else if (verdict === "undecided") test.error(summary);
    else if (check.verdict === "undecided") test.skipped();
  }
  return `${builder.build()}\n`;
}

export function markdownOf(name: string, { verdict, checks }: GateDetails, closing: string): string {
  const sign = { pass: "✅", fail: "❌", undecided: "⚠️" };
  const rows = checks.map((check) => {
    const evidence = check.summary.slice(`${check.verdict}  ${check.name}: `.length);
    return `| ${sign[check.verdict]} ${check.verdict} | ${markdownText(check.name)} | ${markdownText(evidence)} |`;
  });
  const heading = `### sparring gate: ${markdownText(name)} ${sign[verdict]}`;
  return [heading, "", "| verdict | check | evidence |", "|---|---|---|", ...rows, "", closing, ""].join("\n");
}
