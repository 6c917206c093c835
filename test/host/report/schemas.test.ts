/** Holds the reports to the schemas that OASIS and Jenkins publish, which are not ours to include. */
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import Ajv2020 from "ajv/dist/2020.js";
import Ajv04 from "ajv-draft-04";
import addFormats from "ajv-formats";
import { expect, it } from "vitest";
import { packageRoot } from "../../../host/installation.ts";
import { describeRules } from "../../../host/report/sarif-rules.ts";
import { PolicyModule } from "../../../host/runtime/module.ts";
import { folderWith, wardpack } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { missingShared, shared } from "../../support/shared.ts";
import { describeUnless } from "../../support/skip.ts";
import { BROKEN, FAULTY, finding, reportOf, resultsWith, SOUND } from "./support.ts";

const SCHEMAS = process.env.REPORT_SCHEMAS ?? "";
const missingSchema = (file: string) =>
  SCHEMAS && existsSync(join(SCHEMAS, file)) ? undefined : `REPORT_SCHEMAS does not name a folder with ${file}`;

const reportOn = (cwd: string, format: string) =>
  wardpack(["check", "--select", "all", "--format", format], { cwd }).stdout;

async function samples(format: string) {
  const hidden = [finding({ hiding: { by: "baseline", isDenied: true } })];
  const notices = [{ kind: "unused-ignore", file: "web.yaml", line: 2, message: "it hides nothing" }];
  const live = finding({ file: "shop/Pod/web", line: undefined, column: undefined });
  return [
    reportOn(join(packageRoot, "examples/faulty"), format),
    reportOn(folderWith({ 'a "<é\x01> #%.yaml': FAULTY, "b.yaml": BROKEN, "c.yaml": SOUND, "d.yaml": "a: 1" }), format),
    await reportOf(format, resultsWith()),
    await reportOf(format, resultsWith({ findings: [live], hidden, notices })),
    ...(missingShared ? [] : [reportOn(shared("corpus/manifests"), format)]),
  ];
}

describeUnless([missingSchema("sarif-schema-2.1.0.json")], "SARIF's schema", () => {
  it("takes every sample, and would not take a wrong one", async () => {
    const schema = JSON.parse(readFileSync(join(SCHEMAS, "sarif-schema-2.1.0.json"), "utf8"));
    // OASIS publishes it in draft 4, and Microsoft's package has it in a later one.
    const Ajv = schema.$schema.includes("draft-04") ? Ajv04 : Ajv2020;
    const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
    const reports = await samples("sarif");
    for (const report of reports) {
      validate(JSON.parse(report));
      expect(validate.errors).toBeNull();
      expect(gzipSync(report).length).toBeLessThan(10e6);
    }
    expect(validate(JSON.parse(reports[0].replace('"uri":"', '"uri":"a b')))).toBe(false);
  });
});

describeUnless([missingSchema("junit-10.xsd"), missingPrograms("xmllint")], "Jenkins' schema of JUnit", () => {
  it("takes every sample, and would not take a wrong one", async () => {
    const validate = (input: string) =>
      spawnSync("xmllint", ["--noout", "--schema", join(SCHEMAS, "junit-10.xsd"), "-"], { input, encoding: "utf8" });
    const reports = await samples("junit");
    for (const report of reports) expect(validate(report).stderr).toBe("- validates\n");
    expect(validate(reports[0].replace("classname=", "class=")).status).not.toBe(0);
  });
});

it("every rule has the descriptions that GitHub requires, within its limits", () => {
  const module = PolicyModule.load("all");
  const names = module.catalogue.rules.map(({ name }) => name);
  for (const rule of describeRules(names, [module])) {
    for (const { text } of [rule.shortDescription, rule.fullDescription]) expect(text).toMatch(/^.{10,1000}$/);
    expect(rule.help.text.length).toBeGreaterThan(rule.shortDescription.text.length);
  }
});
