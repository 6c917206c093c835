/** Faults that users reported against other tools, each shown by a small manifest. */
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { checkJson } from "./support/cli.ts";
import { missingShared, shared } from "./support/shared.ts";
import { describeUnless } from "./support/skip.ts";

interface Case {
  file: string;
  objects: number;
  mustFire: string[];
  mustNotFire: string[];
}

describeUnless([missingShared], "reported faults", () => {
  const cases: Case[] = JSON.parse(readFileSync(shared("reports/cases.json"), "utf8"));

  it.each(cases)("$file", ({ file, objects, mustFire, mustNotFire }) => {
    const { findings, errors, summary } = checkJson(["--select", "all", shared(`reports/${file}`)]);
    const fired: string[] = findings.map(({ rule }: { rule: string }) => rule);
    expect(summary.objects).toBe(objects);
    expect(errors).toMatchObject(objects > 0 ? [] : [{ message: "found no Kubernetes object" }]);
    expect(mustFire.filter((rule) => !fired.includes(rule))).toEqual([]);
    expect(mustNotFire.filter((rule) => fired.includes(rule))).toEqual([]);
  });
});
