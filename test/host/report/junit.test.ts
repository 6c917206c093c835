import { expect, it } from "vitest";
import { folderWith } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";
import { BROKEN, check, FAULTY, finding, reportOf, resultsWith, SOUND, xpath } from "./support.ts";

const junit = (files, ...args: string[]) => check(folderWith(files), ["--format", "junit", ...args]).stdout;

describeUnless([missingPrograms("xmllint")], "JUnit", () => {
  it("has a failure for an error, an error for unreadable input, and a skip for another tool's file", () => {
    const xml = junit({ "web.yaml": FAULTY, "bad.yaml": BROKEN, "ci.yaml": "on: push\n" });
    const fileWith = (element: string) => xpath(xml, `string(//testsuite[testcase/${element}]/@name)`);
    expect(["failure", "error", "skipped"].map(fileWith)).toEqual(["web.yaml", "bad.yaml", "ci.yaml"]);
    expect(xpath(xml, "string(//failure)")).toMatch(/^web.yaml:9:21: error\[privileged-container\].*^help: /ms);
    expect(xpath(xml, "string(//system-out)")).toContain("warning[image-tag-latest]");
    expect(xpath(xml, "concat(/*/@tests, /*/@failures, /*/@errors, count(//testcase))")).toBe("4114");
  });

  it.each([
    ["error", "1"],
    ["warning", "2"],
    ["never", "0"],
  ])("fails what --fail-on %s fails", (failOn, failures) => {
    expect(xpath(junit({ "web.yaml": FAULTY }, "--fail-on", failOn), "count(//failure)")).toBe(failures);
  });

  it("fails a notice under --strict-ignores, and skips what is ignored", () => {
    const files = { "web.yaml": FAULTY.replace("true", "true # wardpack-ignore: privileged-container") };
    const counts = (...args: string[]) => xpath(junit(files, ...args), "concat(count(//failure), count(//skipped))");
    expect([counts(), counts("--strict-ignores")]).toEqual(["01", "11"]);
  });

  it("has a passing case when all is well", () => {
    expect(xpath(junit({ "a.yaml": SOUND }), "concat(/*/@tests, /*/@failures, //testcase/@name)")).toBe(
      "10no findings",
    );
  });

  it("has a passing case for each file without findings", async () => {
    const checkedFiles = () => ["a.yaml", "ci.yaml", "web.yaml"];
    const skipped = [{ file: "ci.yaml", reason: "not a Kubernetes manifest" }];
    const xml = await reportOf("junit", resultsWith({ findings: [finding()], skipped, checkedFiles }));
    expect(xpath(xml, '//testcase[@name="no findings"]/@classname').trim()).toBe('classname="a.yaml"');
  });

  it("names no two cases of a file alike", () => {
    const names = xpath(junit({ "web.yaml": `${FAULTY}---\n${FAULTY}` }), "//testcase/@name").split("\n");
    expect(new Set(names).size).toBe(4);
  });

  it("keeps markup as text, and spells out what XML forbids", async () => {
    const message = `<b a="1">&amp;]]>'\0\x0b\uffff\ud800😀`;
    const xml = await reportOf("junit", resultsWith({ findings: [finding({ message })] }));
    expect(xpath(xml, "string(//failure/@message)")).toBe(`<b a="1">&amp;]]>'\\u0000\\u000b\\uffff\\ud800😀`);
  });
});
