import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../support/cli.ts";
import { BROKEN, check, FAULTY, SOUND } from "./support.ts";

const runOf = (cwd: string, args: string[] = [], options = {}) =>
  JSON.parse(check(cwd, ["--format", "sarif", ...args], options).stdout).runs[0];
const placeOf = (item) => item.locations[0].physicalLocation;
const fingerprintsOf = ({ results }) => results.map(({ partialFingerprints }) => partialFingerprints["wardpack/v1"]);

describe("SARIF", () => {
  it("gives each result its region, and its rule's help", () => {
    const { results, tool, invocations } = runOf(folderWith({ "web.yaml": FAULTY }));
    expect(results).toMatchObject([
      { ruleId: "image-tag-latest", level: "warning" },
      { ruleId: "privileged-container", level: "error", message: { text: expect.stringContaining("in Pod shop/web") } },
    ]);
    expect(placeOf(results[1])).toEqual({
      artifactLocation: { uri: "web.yaml", uriBaseId: "%SRCROOT%" },
      region: { startLine: 9, startColumn: 21, endLine: 9, endColumn: 25 },
    });
    expect(tool.driver.rules[results[1].ruleIndex]).toMatchObject({
      id: "privileged-container",
      shortDescription: { text: "Finds containers that run in privileged mode." },
      fullDescription: { text: expect.stringContaining("every device on its node") },
      help: {
        text: expect.stringContaining("Set `securityContext.privileged` to false"),
        markdown: expect.stringMatching(/^# privileged-container\n.*## Passes/s),
      },
      defaultConfiguration: { level: "error" },
      properties: { tags: ["pod-security"] },
    });
    expect(invocations).toMatchObject([{ executionSuccessful: true }]);
  });

  it("counts columns as its columnKind says", () => {
    const line = "    - {name: 😀日, securityContext: {privileged: true}}";
    const run = runOf(folderWith({ "web.yaml": FAULTY.replace(/ {4}- name.*/s, line).replaceAll("\n", "\r\n") }));
    const { startLine, startColumn, endColumn } = placeOf(run.results[0]).region;
    expect([run.columnKind, startLine]).toEqual(["unicodeCodePoints", 6]);
    expect([...line].slice(startColumn - 1, endColumn - 1).join("")).toBe("true");
  });

  it("encodes paths, from the root of the repository", () => {
    const root = folderWith({ ".git/HEAD": "", "de ploy/a:b#%é?.yaml": FAULTY });
    for (const run of [runOf(join(root, "de ploy")), runOf(root, [root]), runOf(folderWith({}), [root])]) {
      expect(placeOf(run.results[0]).artifactLocation.uri).toBe("de%20ploy/a%3Ab%23%25%C3%A9%3F.yaml");
    }
  });

  it("gives a file outside the repository its whole URL, and standard input no base", () => {
    const file = join(folderWith({ "web.yaml": FAULTY }), "web.yaml");
    const { results } = runOf(folderWith({ ".git/HEAD": "" }), [file, "-"], { input: FAULTY });
    const [outside, piped] = [results[0], results[2]].map((result) => placeOf(result).artifactLocation);
    expect([fileURLToPath(outside.uri), outside.uriBaseId]).toEqual([file, undefined]);
    expect(piped).toEqual({ uri: "%3Cstdin%3E" });
  });

  it("has distinct fingerprints, which outlast moved lines and another working folder", () => {
    const twice = `${FAULTY}---\n${FAULTY}`;
    const before = fingerprintsOf(runOf(folderWith({ "deploy/web.yaml": twice })));
    const root = folderWith({ ".git/HEAD": "", "deploy/web.yaml": `# moved\n${SOUND}---\n${twice}` });
    expect(new Set(before).size).toBe(4);
    expect(fingerprintsOf(runOf(join(root, "deploy")))).toEqual(before);
  });

  it("tells of unreadable input in a notification", () => {
    const { invocations, results } = runOf(folderWith({ "bad.yaml": BROKEN }));
    expect(results).toEqual([]);
    expect(invocations).toMatchObject([
      { executionSuccessful: false, toolExecutionNotifications: [{ level: "error" }] },
    ]);
    expect(placeOf(invocations[0].toolExecutionNotifications[0])).toMatchObject({
      artifactLocation: { uri: "bad.yaml" },
      region: { startLine: expect.any(Number) },
    });
  });

  it("lets no name become a placeholder or a link", () => {
    const { results } = runOf(folderWith({ "web.yaml": FAULTY.replace("name: app", 'name: "{0}[a](b)"') }));
    expect(results[1].message.text).toContain('container "{{0}}\\[a\\](b)"');
  });

  it("warns of more results than GitHub takes, and keeps them all", () => {
    const input = FAULTY.replace(/ {4}- name.*/s, "    - {image: a}\n".repeat(25_001));
    const { stdout, stderr } = check(folderWith({}), ["--format", "sarif", "-"], { input });
    expect(JSON.parse(stdout).runs[0].results).toHaveLength(25_001);
    expect(stderr).toBe("note: the SARIF report has 25001 results, and GitHub takes at most 25000\n");
  });
});
