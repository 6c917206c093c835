import { expect, it } from "vitest";
import { parse } from "yaml";
import { createRequest } from "../../host/pack/tester/admission.ts";
import { PolicyModule } from "../../host/runtime/module.ts";
import { kwctl, moduleFile } from "../support/kubewarden.ts";
import { rayCluster } from "../support/objects.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";
import { policySamples } from "./samples.ts";

function run(name: string, object: object, settings: object = {}) {
  const args = ["--request-path=-", `--settings-json=${JSON.stringify(settings)}`, moduleFile(name)];
  return kwctl("run", args, JSON.stringify(createRequest({ ...object })));
}

describeUnless([missingPrograms("kwctl")], "the real kwctl", () => {
  it.each(policySamples)("gives the verdicts of $name", ({ name, samples }) => {
    const failing = samples.find(({ findings }) => findings.length > 0);
    const passing = samples.find(({ rule, findings }) => rule === failing.rule && findings.length === 0);
    const rules = PolicyModule.load(name).catalogue.rules.map((rule) => [
      rule.name,
      rule.name === failing.rule ? "error" : "off",
    ]);
    const settings = { rules: Object.fromEntries(rules) };
    expect(JSON.parse(run(name, passing.object, settings).stdout).allowed).toBe(true);
    expect(JSON.parse(run(name, failing.object, settings).stdout)).toMatchObject({
      allowed: false,
      status: { message: expect.stringContaining(failing.findings[0].message) },
    });
  });

  it.each(policySamples)("reads the metadata of $name", ({ name }) => {
    const metadata = parse(kwctl("inspect", ["--output=yaml", moduleFile(name)]).stdout);
    expect(metadata).toMatchObject({
      protocolVersion: "v1",
      annotations: { "io.kubewarden.policy.title": `wardpack-${name}` },
    });
    expect(metadata.rules.length).toBeGreaterThan(0);
  });

  it("denies a RayCluster whose shared memory exceeds its limit", () => {
    expect(JSON.parse(run("kuberay", rayCluster("1Gi")).stdout).allowed).toBe(true);
    expect(JSON.parse(run("kuberay", rayCluster("2Gi")).stdout).status.message).toMatch(
      /^ray-shm-exceeds-memory-limit: /,
    );
  });

  it("refuses invalid settings in our words", () => {
    const { status, stderr } = run("kuberay", rayCluster("1Gi"), { failon: "never" });
    expect(status).toBe(1);
    expect(stderr).toContain("did you mean");
  });
});
