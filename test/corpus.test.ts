import { expect, it } from "vitest";
import { checkJson } from "./support/cli.ts";
import { missingShared, shared } from "./support/shared.ts";
import { describeUnless } from "./support/skip.ts";

describeUnless([missingShared], "projects' own working manifests", () => {
  it.each(["kuberay", "kube-prometheus", "flux-example", "microservices-demo"])("give no error: %s", (project) => {
    const args = ["--no-render", "--crd", shared("corpus/crds"), shared(`corpus/manifests/${project}`)];
    const { findings, errors, summary } = checkJson(args);
    expect([...errors, ...findings.filter(({ severity }) => severity === "error")]).toEqual([]);
    expect(summary.objects).toBeGreaterThan(10);
  });
});
