import fc from "fast-check";
import { expect, it } from "vitest";
import { checkJson, wardpack } from "../../support/cli.ts";
import { configMap, manifest, verdictOn } from "../../support/gitops.ts";
import { changed, verdictOnChange } from "../../support/history.ts";
import { missingPrograms } from "../../support/programs.ts";
import { deployment, PRIVILEGED } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";
import { clusterRole, update } from "../../support/updates.ts";
import { narrowed, pods, rules, SETTINGS, WIDENINGS, workload } from "../../support/violators.ts";

const OLD = { "web.yaml": deployment("web", PRIVILEGED) };
const rulesOf = ({ findings }) => findings.map((finding) => finding.split(" ")[0]);

describeUnless([missingPrograms("git")], "a finding that the base had", () => {
  it("is hidden while the object is left alone, or changed elsewhere", () => {
    const scaled = OLD["web.yaml"].replace("spec:\n", "spec:\n  replicas: 1\n");
    for (const edits of [{}, { "web.yaml": scaled }]) {
      const { status, findings } = verdictOnChange(OLD, edits);
      expect([status, findings]).toEqual([0, []]);
    }
    expect(wardpack(["check", "--base", "HEAD"], { cwd: changed(OLD, {}) }).stdout).toMatch(/Hid \d+ old findings/);
  });

  it("is reported where admission would deny the update", () => {
    const verdict = verdictOnChange(OLD, { "web.yaml": deployment("web", PRIVILEGED, "other:1") });
    expect([verdict.status, rulesOf(verdict)]).toEqual([1, ["privileged-container"]]);
  });

  it("stays hidden under a new image if it is a warning, unless warnings deny", () => {
    const web = (image: string) => ({ "web.yaml": deployment("web", "ports: [{containerPort: 80}]\n", image) });
    expect(verdictOnChange(web("a:1"), web("a:2")).findings).toEqual([]);
    const strict = verdictOnChange({ ...web("a:1"), "wardpack.yaml": "failOn: warning\n" }, web("a:2"));
    expect(rulesOf(strict)).toEqual(["readiness-probe-missing"]);
  });

  it("excuses no copy of the object", () => {
    const verdict = verdictOnChange(OLD, { "copy.yaml": deployment("copy", PRIVILEGED) });
    expect(verdict.findings).toEqual(["privileged-container copy.yaml: privileged: true"]);
  });

  it("is hidden too if admission never sees it", () => {
    const faulty = (image: string) => deployment("web", "imagePullPolcy: Always\n", image);
    expect(verdictOnChange({ "web.yaml": faulty("a:1") }, { "web.yaml": faulty("a:2") }).findings).toEqual([]);
    expect(rulesOf(verdictOnChange({ "web.yaml": deployment("web") }, { "web.yaml": faulty("a:2") }))).toHaveLength(1);
  });

  it("is not what the change breaks in a file that it leaves alone", () => {
    const files = {
      "web.yaml": deployment(
        "web",
        "env:\n  - name: A\n    valueFrom:\n      configMapKeyRef: {name: settings, key: a}\n",
      ),
      "settings.yaml": configMap("settings", { a: "1" }),
      "wardpack.yaml": "rules: {config-reference-missing: error}\n",
    };
    const { findings } = verdictOnChange(files, { "settings.yaml": configMap("settings", { b: "1" }) });
    expect(findings).toEqual([expect.stringMatching(/^config-\S+ web\.yaml: /)]);
  });

  it("is not what a stricter label of its namespace brings", () => {
    const namespace = (level: string) =>
      manifest("v1", "Namespace", "default", { metadata: { labels: { "pod-security.kubernetes.io/enforce": level } } });
    const web = deployment("web").replace("  name: web\n", "  name: web\n  namespace: default\n");
    const folder = changed(
      { "web.yaml": web, "ns.yaml": namespace("baseline") },
      { "ns.yaml": namespace("restricted") },
    );
    expect(verdictOn(folder, ["--base", "HEAD"]).findings).toEqual(verdictOn(folder).findings);
    expect(verdictOn(folder).status).toBe(1);
  });
});

describeUnless([missingPrograms("git")], "--base --admission", () => {
  it("denies the very updates of old violators that the module's validate denies", () => {
    const workloads = fc
      .tuple(pods, pods, fc.option(fc.constantFrom(...WIDENINGS), { freq: 2 }), fc.boolean())
      .map(([old, other, widen, isReversed]) => {
        const plan = narrowed(old, other);
        Object.assign(plan.containers[0], widen?.(old.containers[0]));
        return [workload(old), workload(plan, isReversed)];
      });
    const unrelated = fc.tuple(pods, pods).map((plans) => plans.map((plan) => workload(plan)));
    const roles = fc
      .tuple(fc.array(rules, { minLength: 2, maxLength: 4 }), fc.array(rules, { maxLength: 1 }))
      .map(([old, added]) => [clusterRole(...old), clusterRole(...added, ...old.slice(1))]);
    const pairs = fc
      .sample(fc.oneof(workloads, workloads, unrelated, roles), { seed: 22, numRuns: 500 })
      .map((pair, index) => pair.map((each) => ({ ...each, metadata: { ...each.metadata, name: `n${index}` } })));

    const stream = (side: number) => pairs.map((pair) => `---\n${JSON.stringify(pair[side])}\n`).join("");
    const cwd = changed(
      { "wardpack.yaml": JSON.stringify(SETTINGS), "all.yaml": stream(0) },
      { "all.yaml": stream(1) },
    );
    const { findings } = checkJson(["--base", "HEAD", "--admission"], { cwd });
    const failed = findings.filter(({ severity }) => severity === "error").map(({ object }) => object.name);
    const denied = pairs.filter(([old, now]) => !update(old, now, SETTINGS).accepted).map(([old]) => old.metadata.name);
    expect([...new Set(failed)]).toEqual(denied);
    expect(Math.min(denied.length, pairs.length - denied.length)).toBeGreaterThan(150);
  });
});
