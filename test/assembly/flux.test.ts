/** What a rule's cases cannot show: many objects, and several kustomizations. */
import { describe, expect, it } from "vitest";
import { checkJson, folderWith } from "../support/cli.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";

const SIZE = 10_000;

function cyclesAmong(dependenciesOf: (index: number) => number[]) {
  const objects = Array.from({ length: SIZE }, (_, index) => ({
    apiVersion: "kustomize.toolkit.fluxcd.io/v1",
    kind: "Kustomization",
    metadata: { name: `k${index}` },
    spec: { dependsOn: dependenciesOf(index).map((other) => ({ name: `k${other}` })) },
  }));
  const input = objects.map((object) => JSON.stringify(object)).join("\n");
  const { findings, errors } = checkJson(["--no-render", "--select", "flux-dependency-cycle", "-"], { input });
  expect(errors).toEqual([]);
  return findings.map(({ message }: { message: string }) => message.split("cycle: ")[1]);
}

describe("among 10,000 Kustomizations", () => {
  it("a chain that ends in a small cycle gives only its members", () => {
    expect(cyclesAmong((index) => [index < SIZE - 1 ? index + 1 : index - 1])).toEqual([
      "k9998 -> k9999 -> k9998",
      "k9999 -> k9998 -> k9999",
    ]);
  });

  it("a ring gives each member, with the cycle cut short", () => {
    const cycles = cyclesAmong((index) => [(index + 1) % SIZE]);
    expect(cycles).toHaveLength(SIZE);
    expect(cycles[0]).toBe("k0 -> k1 -> … -> k0, among 10000 that wait for each other");
  });
});

describeUnless([missingPrograms("kustomize")], "across kustomizations", () => {
  it("says where a HelmRepository is", () => {
    const cwd = folderWith({
      "apps/kustomization.yaml": "namespace: messaging\nresources: [release.yaml]",
      "apps/release.yaml": JSON.stringify({
        apiVersion: "helm.toolkit.fluxcd.io/v2",
        kind: "HelmRelease",
        metadata: { name: "nats" },
        spec: { chart: { spec: { chart: "nats", sourceRef: { kind: "HelmRepository", name: "nats" } } } },
      }),
      "sources/nats.yaml": JSON.stringify({
        apiVersion: "source.toolkit.fluxcd.io/v1",
        kind: "HelmRepository",
        metadata: { name: "nats", namespace: "flux-system" },
      }),
    });
    expect(checkJson(["--select", "flux-source-missing"], { cwd }).findings).toMatchObject([
      { message: expect.stringContaining('not in the namespace "messaging" but in "flux-system"') },
    ]);
  });
});
