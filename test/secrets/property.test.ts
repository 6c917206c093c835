/** A marker that is planted where a secret may stand appears in no output. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { packageRoot } from "../../host/installation.ts";
import { loadPack } from "../../host/library/index.ts";
import { readCases } from "../../host/pack/compiler/cases.ts";
import { readRules } from "../../host/pack/compiler/pack.ts";
import { replaysOf } from "../../host/pack/tester/replay.ts";
import { deliveryOf, findingsOn, settingsFor } from "../../host/pack/tester/tester.ts";
import { FORMATS } from "../../host/report/formats.ts";
import { Checker } from "../../host/runtime/checker.ts";
import { folderWith, wardpack } from "../support/cli.ts";
import { allModule, validate } from "../support/modules.ts";
import { MARKER, plantedManifests } from "./planted.ts";

const manifests = plantedManifests(Number(process.env.SEED ?? 1), Number(process.env.COUNT ?? 500));
const files = Object.fromEntries(manifests.map((text, index) => [`in/${index}.yaml`, text]));

const leaksIn = (text: string) => text.split("\n").filter((line) => MARKER.test(line));

it("is in no report and no baseline", () => {
  const cwd = folderWith(files);
  const outputs = Object.keys(FORMATS).flatMap((format) => ["--output", `${format}=${format}.out`]);
  const { stdout, stderr } = wardpack(["check", "in", "--verbose", ...outputs], { cwd });
  const written = wardpack(["check", "in/", "--write-baseline", "baseline.out"], { cwd });
  expect(leaksIn(stdout + stderr + written.stdout + written.stderr)).toEqual([]);
  for (const name of [...Object.keys(FORMATS), "baseline"]) {
    const text = readFileSync(join(cwd, `${name}.out`), "utf8");
    expect(text, name).toContain("privileged-container");
    expect(leaksIn(text), name).toEqual([]);
  }
  expect(readFileSync(join(cwd, "text.out"), "utf8")).toContain("value: ********");
});

it("is in no diff", () => {
  const { stdout, stderr } = wardpack(["check", "in", "--diff", "--unsafe-fixes"], { cwd: folderWith(files) });
  expect(stdout).toContain("+      securityContext: {privileged: false");
  expect(leaksIn(stdout + stderr)).toEqual([]);
});

it("is in no result of the library", async () => {
  const report = await (await loadPack()).check(manifests);
  expect(report.findings.length).toBeGreaterThan(manifests.length);
  expect(leaksIn(JSON.stringify(report, null, 1))).toEqual([]);
});

it("is in no reply at admission", () => {
  const reader = new Checker(allModule);
  const objects = manifests
    .flatMap((text) => reader.toJson(Buffer.from(text)))
    .flatMap(({ status, text }) => (status === "read" ? [JSON.parse(text)] : []))
    .filter((object) => object?.kind);
  const replies = objects.map((object) => validate(object));
  expect(replies.filter(({ accepted }) => !accepted).length).toBeGreaterThan(50);
  expect(leaksIn(JSON.stringify(replies, null, 1))).toEqual([]);
});

const SECRET_PLACE = /\/(?:(?:args|command)\/\d+|env\/\d+\/value|(?:annotations|data|stringData|env)\/[^/]+)$/;
/** These values are one of a few words, or name a class or a profile, and a finding about one shows it. */
const WORD_ANNOTATION = /\/annotations\/.*(?:seccomp|apparmor|class|ssl-redirect|state-into-spec|wardpack)/;

function withMarkers(value, marker: string, path = "") {
  if (Array.isArray(value)) return value.map((item, index) => withMarkers(item, marker, `${path}/${index}`));
  if (typeof value === "object" && value !== null) {
    const below = (key: string) => withMarkers(value[key], marker, `${path}/${key.replaceAll("/", "~1")}`);
    return Object.fromEntries(Object.keys(value).map((key) => [key, below(key)]));
  }
  return SECRET_PLACE.test(path) && !WORD_ANNOTATION.test(path) ? `${value}${marker}` : value;
}

it("is in no finding on the failing cases of any rule", () => {
  const checker = new Checker(allModule);
  // That finding is about a folder that an argument names, and shows only the folder.
  const rules = readRules(packageRoot).filter(({ name }) => name !== "cockroach-certs-unmounted");
  const findings = rules.flatMap((rule) =>
    readCases(packageRoot, rule).fail.flatMap((ruleCase) => {
      const object = replaysOf(rule, ruleCase)[0].wrap(ruleCase.input);
      return ["Zq7x", "zqxw", " Zq7x=,"]
        .map((marker) => JSON.stringify(withMarkers(object, marker)))
        .filter((manifest) => MARKER.test(manifest))
        .flatMap((manifest) =>
          findingsOn(checker, settingsFor(checker, rule, ruleCase), manifest, ruleCase.others, deliveryOf(ruleCase)),
        );
    }),
  );
  expect(findings.length).toBeGreaterThan(100);
  expect(findings.flatMap(({ rule, message, help, path }) => leaksIn(`${rule} ${message} ${help} ${path}`))).toEqual(
    [],
  );
});
