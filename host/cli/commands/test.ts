import type { CaseResult } from "../../pack/tester/suite.ts";
import { jsonText } from "../../report/json-text.ts";
import { standardOutput } from "../../report/streams.ts";
import { printable, printableLines } from "../../util/printable.ts";
import { type Command, Exit, FORMAT_FLAG } from "../flags/command.ts";
import { timeoutIn } from "../flags/timeout.ts";

const DEFAULT_TIMEOUT_SECONDS = 10;

function failureText({ file, name, failure = "" }: CaseResult): string {
  return `${printable(`${file}: ${name}`)}\n  ${printableLines(failure)}\n\n`;
}

export const test: Command = {
  operands: "[RULE|CATEGORY…]",
  summary: "Compile rules of the pack in this folder, and run their cases",
  flags: {
    timeout: { value: "SECONDS", description: `The limit for each case (default: ${DEFAULT_TIMEOUT_SECONDS})` },
    format: FORMAT_FLAG,
  },
  async run(given) {
    const seconds = timeoutIn(given, DEFAULT_TIMEOUT_SECONDS);
    const { findPack } = await import("../../pack/compiler/paths.ts");
    const { refreshEditorTypes } = await import("../../pack/new/editor-types.ts");
    const { testRules } = await import("../../pack/tester/suite.ts");
    const root = findPack();
    refreshEditorTypes(root);

    const isJson = given.get("format") === "json";
    const cases: CaseResult[] = [];
    for await (const outcome of testRules(root, given.positionals, seconds)) {
      cases.push(outcome);
      if (outcome.failure && !isJson) standardOutput.write(failureText(outcome));
    }
    const count = (wanted: CaseResult["status"]): number => cases.filter(({ status }) => status === wanted).length;
    const [passed, failed, notRun] = [count("passed"), count("failed"), count("not run")];
    const summary = `${passed} passed, ${failed} failed${notRun > 0 ? `, ${notRun} not run` : ""}`;
    const report = isJson ? jsonText({ version: 1, cases, summary: { passed, failed, notRun } }) : summary;
    standardOutput.write(`${report}\n`);
    return failed > 0 ? Exit.failed : Exit.passed;
  },
};
