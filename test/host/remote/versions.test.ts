import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { newestOf } from "../../../host/remote/address/versions.ts";
import { IndexFile } from "../../../host/remote/http/helm-index.ts";
import { folderWith } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";
import { chartYaml } from "./servers.ts";

describe("the newest version", () => {
  const versions = ["0.1.0", "v1.2.0", "1.10.0", "1.9.0", "2.0.0-rc.2", "2.0.0-rc.10", "nightly"];
  it.each([
    ["", "1.10.0"],
    [">=1.0, <1.10", "1.9.0"],
    ["1.2.0", "v1.2.0"],
    ["0.1 - 1.2 || 3", "v1.2.0"],
    [">=1.0.0-0", "2.0.0-rc.10"],
    ["nightly", "nightly"],
    ["~2", undefined],
  ])('in "%s" is %s', (range, version) => expect(newestOf(versions, range)).toBe(version));

  it.each(["latest", "1.2.3.4", ">=1,", "1 ||", "$VERSION"])("is refused for %s", (range) => {
    expect(() => newestOf(versions, range)).toThrow("no range");
  });
});

describe("an index", () => {
  const decoy = "text\nversion: 6.6.6\n- version: 6.6.6\nweb:\n";
  const entry = (version) => ({
    description: decoy,
    dependencies: [{ version: "6.6.6" }],
    urls: [`web-${version}.tgz`],
    version,
  });
  const index = {
    apiVersion: "v1",
    entries: { none: [], "web-ui": [entry("6.6.6")], web: [entry("1.10"), { version: "2.0.0", ...entry("2.0.0") }] },
    generated: "now",
  };
  const asHelm = stringify(index, { indentSeq: false });

  it.each([
    ["as Helm writes it", asHelm],
    ["with other line ends and a bare number", asHelm.replaceAll('"1.10"', "1.10").replaceAll("\n", "\r\n")],
    ["indented further", stringify(index, { indent: 4 })],
    ["with quoted keys", stringify(index, { defaultKeyType: "QUOTE_DOUBLE" })],
    ["with comments", asHelm.replace("  web:\n", "# all\n  web: # ours\n")],
    ["in flow style", stringify(index, { collectionStyle: "flow" })],
    ["in JSON", JSON.stringify(index, null, 2)],
    [
      "with anchors",
      "entries:\n  web:\n  - &a\n    version: 1.10\n    name: &n web\n    urls: [web-1.10.tgz]\n  - name: *n\n    version: 2.0.0\n    urls: [web-2.0.0.tgz]\n",
    ],
  ])("is read %s", (_, text) => {
    const file = new IndexFile(text);
    expect(file.entriesOf("web").map(({ version, archive }) => `${version} ${archive().url}`)).toEqual([
      "1.10 web-1.10.tgz",
      "2.0.0 web-2.0.0.tgz",
    ]);
    expect([file.entriesOf("we"), file.entriesOf("none"), file.entriesOf("constructor")]).toEqual([[], [], []]);
  });

  it("is not a web page", () => expect(() => new IndexFile("<html></html>").entriesOf("web")).toThrow("no Helm index"));
});

describeUnless([missingPrograms("helm")], "a range", () => {
  it("takes the versions that Helm's takes", () => {
    const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));
    const [number, pre] = [
      fc.constantFrom("0", "1", "2"),
      fc.constantFrom("", "", "", "-0", "-rc.2", "-rc.10", "-rc", "+b"),
    ];
    const part = fc.oneof(number, number, number, fc.constantFrom("x", "*"));
    const bound = joined(
      fc.constantFrom("", "v"),
      fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(".")),
      pre,
    );
    const term = joined(fc.constantFrom("", "=", "!=", ">", "<", ">=", "=>", "<= ", "=<", "~", "~>", "^"), bound);
    const range = fc.oneof(
      term,
      term,
      joined(term, fc.constantFrom(" ", ", ", ",", " || "), term),
      joined(bound, fc.constant(" - "), bound),
    );
    const version = joined(
      fc.tuple(number, number, number).map((numbers) => numbers.join(".")),
      pre,
    );
    const cases = fc.sample(fc.tuple(range, version), { seed: 1, numRuns: 20_000 });
    const template = "answers: a{{ range .Values.cases }}{{ semverCompare (first .) (last .) | ternary 1 0 }}{{ end }}";
    const cwd = folderWith({
      "Chart.yaml": chartYaml("a", "1.0.0"),
      "values.yaml": JSON.stringify({ cases }),
      "templates/a.yaml": template,
    });
    const [, answers] = /answers: a(\d+)/.exec(execFileSync("helm", ["template", "."], { cwd, encoding: "utf8" }));
    // The space keeps a version from matching by its spelling alone.
    expect(
      cases
        .filter(([range, version], index) => Boolean(newestOf([version], `${range} `)) !== (answers[index] === "1"))
        .slice(0, 20),
    ).toEqual([]);
  });
});
