/** Holds both exports to the command's whole report. */
import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { lacksManifests, NO_OBJECT_FOUND } from "../../../host/document/parse-problems.ts";
import { packageRoot } from "../../../host/installation.ts";
import { readCases } from "../../../host/pack/compiler/cases.ts";
import { readRules } from "../../../host/pack/compiler/pack.ts";
import { manifestsOf } from "../../../scripts/playground/data.ts";
import { folderWith } from "../../support/cli.ts";
import { missingShared, shared } from "../../support/shared.ts";
import { describeUnless } from "../../support/skip.ts";
import { commandReport, EXPORTS, sourcesOf } from "./support.ts";

function filesIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.(ya?ml|json)$/.test(file))
    .sort();
}

/** With every rule on. Gives the report. */
async function expectSameReports(folder: string, files = filesIn(folder), crdFolder?: string) {
  const expected = commandReport(["--select", "all", ...(crdFolder ? ["--crd", crdFolder] : []), ...files], folder);
  const crds = crdFolder ? sourcesOf(crdFolder, filesIn(crdFolder)) : [];
  for (const [name, { loadPack }] of EXPORTS) {
    const pack = await loadPack({ select: ["all"], crds });
    expect(await pack.check(sourcesOf(folder, files)), name).toEqual(expected);
  }
  return expected;
}

it.each(["examples/faulty", "playground/starters"])("on %s", async (folder) => {
  expect((await expectSameReports(`${packageRoot}/${folder}`)).summary.error).toBeGreaterThan(1);
});

it("on the rules' cases, all at once", async () => {
  const files = readRules(packageRoot).flatMap((rule) => {
    const { pass, fail } = readCases(packageRoot, rule);
    const plain = [...pass, ...fail].filter(
      ({ checkouts, delivery, previous }) => !checkouts && !delivery && !previous,
    );
    const texts = plain.map((ruleCase) => manifestsOf(rule, ruleCase));
    return texts.length > 0 ? [[`${rule.name}.yaml`, texts.join("---\n")]] : [];
  });
  const { findings } = await expectSameReports(folderWith(Object.fromEntries(files)));
  expect(new Set(findings.map(({ rule }) => rule)).size).toBeGreaterThan(150);
});

describeUnless([missingShared], "on the corpus", () => {
  it("with its CRDs", async () => {
    const folder = shared("corpus/manifests");
    // Only what lies around a file on disk tells that it is a patch, or a part of a chart.
    const { skipped, errors } = commandReport(["--select", "host-pid", ...filesIn(folder)], folder);
    const parts = skipped.filter((entry) => !entry.line && !lacksManifests(entry)).map(({ file }) => file);
    // The command refuses a named file without an object, which the library skips.
    parts.push(...errors.flatMap(({ file, message }) => (message === NO_OBJECT_FOUND ? file : [])));
    const files = filesIn(folder).filter((file) => !parts.includes(file));
    const { summary } = await expectSameReports(folder, files, shared("corpus/crds"));
    expect(summary.objects).toBeGreaterThan(500);
  });
});
