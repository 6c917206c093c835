/** Pod Security Admission's own test pods, filed as LEVEL/VERSION/{pass,fail}/NAME.yaml. */
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { missingShared, shared } from "../support/shared.ts";
import { describeUnless } from "../support/skip.ts";
import { judgeWith } from "./verdicts.ts";

describeUnless([missingShared], "Pod Security Admission's test pods", () => {
  const root = shared("corpus/pod-security");
  const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".yaml"));
  const judge = judgeWith("pod-security");

  it.each(files)("%s", (file) => {
    const [level = "", version = "", verdict] = file.split(sep);
    const podSecurity = { level, version };
    const manifest = readFileSync(join(root, file), "utf8");
    const errors = judge.findingsInFile(manifest, { podSecurity }).filter(({ severity }) => severity === "error");

    expect(errors.length === 0 ? "pass" : "fail", JSON.stringify(errors)).toBe(verdict);
    expect(judge.admit(parse(manifest), podSecurity).accepted ? "pass" : "fail").toBe(verdict);
  });
});
