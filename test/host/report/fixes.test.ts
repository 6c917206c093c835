import { describe, expect, it } from "vitest";
import { folderWith, wardpack } from "../../support/cli.ts";
import { check, FAULTY } from "./support.ts";

/** As an editor would, by lines and code points. */
function applied(text: string, { replacements }) {
  const lines = text.split(/(?<=\n)/);
  const offset = (line: number, column: number) =>
    lines.slice(0, line - 1).join("").length + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
  const edits = replacements.map(({ deletedRegion: at, insertedContent }) => ({
    start: offset(at.startLine, at.startColumn),
    end: offset(at.endLine, at.endColumn),
    inserted: insertedContent?.text ?? "",
  }));
  return edits
    .sort((a, b) => a.start - b.start)
    .reduceRight((rest, { start, end, inserted }) => rest.slice(0, start) + inserted + rest.slice(end), text);
}

describe("a fix in SARIF, once applied, gives what --fix gives", () => {
  const flow = FAULTY.replace(/ {4}- name.*/s, "    - {name: 😀日, securityContext: {privileged: true}}");

  it.each([
    ["a new value", "privileged-container", FAULTY],
    ["a value after wide characters", "privileged-container", flow],
    ["a new field", "writable-root-filesystem", FAULTY],
    ["new lines at the end of a file with CRLF", "seccomp-missing", FAULTY.trimEnd().replaceAll("\n", "\r\n")],
    ["a removal", "deprecated-service-account-field", `${FAULTY}  serviceAccount: b\n  serviceAccountName: a\n`],
  ])("%s", (_name, rule, input) => {
    const cwd = folderWith({ "web.yaml": input });
    const [{ fixes }] = JSON.parse(wardpack(["check", "--select", rule, "--format", "sarif"], { cwd }).stdout).runs[0]
      .results;
    const { stdout } = wardpack(["check", "--select", rule, "--fix", "--unsafe-fixes", "-"], { cwd, input });
    expect(stdout).not.toBe(input);
    expect(fixes[0].artifactChanges[0].artifactLocation.uri).toBe("web.yaml");
    expect(applied(input, fixes[0].artifactChanges[0])).toBe(stdout);
  });
});

describe("beside fixes", () => {
  it("the report of --diff goes to standard error", () => {
    const cwd = folderWith({ "web.yaml": FAULTY });
    const { stdout, stderr } = check(cwd, ["--diff", "--unsafe-fixes"]);
    expect(stdout).toContain("+        privileged: false");
    expect(stdout).not.toContain("Found");
    expect(stderr).toContain("Would fix 1 finding in 1 file.\nFound 1 warning");
  });

  it("JSON goes to standard error while the fixed text takes standard output", () => {
    const args = ["--fix", "--unsafe-fixes", "--format", "json", "-"];
    const { stdout, stderr } = check(folderWith({}), args, { input: FAULTY });
    expect(stdout).toBe(FAULTY.replace("true", "false"));
    expect(JSON.parse(stderr).fixed).toMatchObject([{ rule: "privileged-container", line: 9 }]);
  });
});
