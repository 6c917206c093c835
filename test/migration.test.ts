import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { describe, expect, it } from "vitest";
import { packageRoot } from "../host/installation.ts";
import { readRules } from "../host/pack/compiler/pack.ts";
import { once } from "../host/util/once.ts";
import { checksIn, entryFor, isBeyondManifests, mappedChecks, migrationPage } from "../scripts/docs/migration.ts";
import { KUBE_LINTER, PEERS, SCANNERS } from "../scripts/docs/peers.ts";
import { checkJson, folderWith } from "./support/cli.ts";
import { missingPrograms } from "./support/programs.ts";
import { measure, missingTestSet, testSetOf } from "./support/scanners/measure.ts";
import { missingShared, shared } from "./support/shared.ts";
import { describeUnless } from "./support/skip.ts";

const rules = readRules(packageRoot);
const SAMPLES = shared("corpus/kube-linter/checks");

const CHECK_COUNTS = { "kube-linter": 63, "kube-score": 39, polaris: 44, chant: 37 };

/** The sample files that are not named after their check. */
const CHECK_OF_FILE: Record<string, string> = {
  "dangling-hpa": "dangling-horizontalpodautoscaler",
  "env-var-value-from": "env-value-from",
  kubeconform: "schema-validation",
};

/** kube-linter would download schemas for this check, so these are the objects that its sample means to be flagged. */
const SCHEMA_FAULTS = ["DaemonSet/invalid-daemonset", "Pod/invalid-pod"];

/** The objects that only one of the two tools flags. */
const DIFFERENCES: Record<string, { theirs?: string[]; ours?: string[] }> = {
  "access-to-create-pods": { theirs: ["RoleBinding/role-binding1"], ours: ["Role/role1"] },
  "access-to-secrets": { theirs: ["RoleBinding/role-binding1"], ours: ["Role/role1"] },
  "drop-net-raw-capability": { ours: ["Deployment/dont-fire", "DeploymentConfig/dont-fire"] },
  "env-var-secret": { theirs: ["Deployment/app", "DeploymentConfig/app"] },
  "job-ttl-seconds-after-finished": { theirs: ["CronJob/bad-cronjob"] },
  "no-readiness-probe": { theirs: ["Deployment/app1", "DeploymentConfig/app2"] },
  "no-rolling-update-strategy": { theirs: ["Deployment/app1", "DeploymentConfig/app2"] },
  "non-isolated-pod": { ours: ["Deployment/dont-fire", "DeploymentConfig/dont-fire"] },
  "pdb-min-available": { theirs: ["PodDisruptionBudget/baz"] },
};

interface KubeLinterReport {
  Object: { K8sObject: { Name: string; GroupVersionKind: { Kind: string } } };
}

function flaggedByKubeLinter(check: string, file: string): string[] {
  if (check === "schema-validation") return SCHEMA_FAULTS;
  const args = ["lint", "--format", "json", "--do-not-auto-add-defaults", "--include", check, file];
  const reports: KubeLinterReport[] = JSON.parse(spawnSync("kube-linter", args, { encoding: "utf8" }).stdout).Reports;
  return reports.map(({ Object: { K8sObject } }) => `${K8sObject.GroupVersionKind.Kind}/${K8sObject.Name}`);
}

function flaggedByUs(check: string, file: string): string[] {
  const folder = folderWith({
    "wardpack.yaml": JSON.stringify({ rules: entryFor(KUBE_LINTER.settings, check) ?? {} }),
  });
  const report = checkJson(["--config", join(folder, "wardpack.yaml"), "--select", `kube-linter:${check}`, file]);
  expect(report.errors).toEqual([]);
  return report.findings.map(
    ({ object }: { object: { kind: string; name?: string } }) => `${object.kind}/${object.name ?? ""}`,
  );
}

const without = (all: string[], others: string[]) => [...new Set(all)].filter((name) => !others.includes(name)).sort();

describe("the migration page", () => {
  it("has every check of each tool", () => {
    const counts = PEERS.map((peer) => [peer.prefix, mappedChecks(peer, rules).length + checksIn(peer.leftOut).length]);
    expect(Object.fromEntries(counts)).toMatchObject(CHECK_COUNTS);
  });

  it.each(PEERS)("leaves out no mapped check of $title, and has notes on no other", (peer) => {
    const mapped = mappedChecks(peer, rules);
    expect(checksIn(peer.leftOut).filter((check) => mapped.includes(check))).toEqual([]);
    expect(without([...checksIn(peer.differences), ...checksIn(peer.settings)], mapped)).toEqual([]);
  });

  it("shows only settings that are accepted", () => {
    const page = migrationPage(rules);
    const blocks = [...page.matchAll(/```yaml\n([^`]+)```/g)].map(([, text]) => text);
    const inTables = [...page.matchAll(/[Ss]et `([\w-]+: \{[^`]+)`/g)].map(([, text]) => `rules:\n  ${text}\n`);
    expect(inTables.length).toBeGreaterThan(10);
    for (const text of [...blocks, ...inTables]) {
      const cwd = folderWith({
        "wardpack.yaml": text ?? "",
        "a.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}",
      });
      expect(checkJson(["a.yaml"], { cwd }).status, text).toBe(0);
    }
  });

  it.each(SCANNERS)("gives a reason for each difference from $title", ({ measured, differences }) => {
    expect(without(Object.keys(measured.disagreements), checksIn(differences))).toEqual([]);
  });

  it("gives a reason for each difference from kube-linter", () => {
    expect(without(Object.keys(DIFFERENCES), checksIn(KUBE_LINTER.differences))).toEqual([]);
  });
});

describeUnless([missingPrograms("kube-linter")], "kube-linter's list of checks", () => {
  it("is the page's", () => {
    const listed: { name: string }[] = JSON.parse(
      execFileSync("kube-linter", ["checks", "list", "--format", "json"], { encoding: "utf8" }),
    );
    const ours = [...mappedChecks(KUBE_LINTER, rules), ...checksIn(KUBE_LINTER.leftOut)];
    expect(ours.sort()).toEqual(listed.map(({ name }) => name).sort());
  });
});

describeUnless([missingPrograms("kube-linter"), missingShared], "on kube-linter's sample files", () => {
  const files = new Map(
    readdirSync(SAMPLES).map((file) => [CHECK_OF_FILE[parse(file).name] ?? parse(file).name, file]),
  );

  it.each(mappedChecks(KUBE_LINTER, rules))("%s flags the same objects, but for the known differences", (check) => {
    const file = join(SAMPLES, files.get(check) ?? `no sample of ${check}`);
    const theirs = flaggedByKubeLinter(check, file);
    const ours = flaggedByUs(check, file);
    expect({ theirs: without(theirs, ours), ours: without(ours, theirs) }).toEqual({
      theirs: [],
      ours: [],
      ...DIFFERENCES[check],
    });
  });
});

for (const peer of SCANNERS) {
  describeUnless([missingTestSet(peer)], `on the tests of ${peer.title}`, () => {
    const testSet = once(() => testSetOf(peer));
    const mapped = mappedChecks(peer, rules);

    it("the page has each check once", () => {
      const expected = testSet().checks.filter((check) => !isBeyondManifests(peer, check));
      expect([...mapped, ...checksIn(peer.leftOut)].sort()).toEqual(expected.sort());
    });

    it("the page counts each verdict that differs", () => {
      expect(measure(peer, testSet(), mapped)).toEqual(peer.measured);
    });
  });
}
