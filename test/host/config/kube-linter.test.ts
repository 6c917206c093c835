/** Holds what init writes to the verdicts of the real kube-linter. */
import { execFileSync, spawnSync } from "node:child_process";
import { relative, resolve } from "node:path";
import { expect, it } from "vitest";
import { DEFAULT_CHECKS, LEFT_OUT, MORE_LENIENT } from "../../../host/init/kube-linter/checks.ts";
import { TEMPLATES } from "../../../host/init/kube-linter/templates.ts";
import { checkJson, folderWith, wardpack } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { missingShared, shared } from "../../support/shared.ts";
import { describeUnless } from "../../support/skip.ts";

function verdicts(config: object, files: Record<string, string>, path = ".") {
  const cwd = folderWith({ ...files, ".kube-linter.yaml": JSON.stringify(config) });
  expect(wardpack(["init"], { cwd }).status).toBe(0);
  const linted = spawnSync("kube-linter", ["lint", "--format", "json", path], {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  const theirs: { check: string; object: string }[] = [];
  for (const { Check, Object: found } of JSON.parse(linted.stdout || expect.fail(linted.stderr)).Reports ?? []) {
    const { Name, GroupVersionKind } = found.K8sObject;
    theirs.push({
      check: Check,
      object: `${relative(cwd, resolve(cwd, found.Metadata.FilePath))} ${GroupVersionKind.Kind}/${Name}`,
    });
  }
  const ours = new Set<string>();
  for (const { severity, file, object } of checkJson(["--config", "wardpack.yaml", "--no-render", path], { cwd })
    .findings) {
    if (severity === "error") ours.add(`${relative(cwd, resolve(cwd, file))} ${object.kind}/${object.name ?? ""}`);
  }
  return { theirs, ours };
}

function expectAgreement(config: object, files: Record<string, string>) {
  const { theirs, ours } = verdicts(config, files);
  expect(ours).toEqual(new Set(theirs.map(({ object }) => object)));
  expect(ours.size).toBeGreaterThan(0);
  expect(ours.size).toBeLessThan(Object.keys(files).length);
}

function workload(
  kind: string,
  name: string,
  { metadata = {}, spec = {}, pod = {}, container = {} }: Record<string, object>,
) {
  const labels = { app: name };
  const containers = [{ name: "app", image: "ghcr.io/acme/app:1", ...container }];
  const template = { metadata: { labels }, spec: { containers, ...pod } };
  return {
    apiVersion: "apps/v1",
    kind,
    metadata: { name, ...metadata },
    spec: { selector: { matchLabels: labels }, template, ...spec },
  };
}

const both = (amounts: object) => ({ resources: { requests: amounts, limits: amounts } });
const secret = (name: string) => ({ env: [{ name: "A", valueFrom: { secretKeyRef: { name, key: "k" } } }] });
const service = (name: string, type: string) => ({
  apiVersion: "v1",
  kind: "Service",
  metadata: { name },
  spec: { type, selector: { app: "bare" }, ports: [{ port: 80 }] },
});

const OBJECTS = [
  workload("Deployment", "bare", {}),
  workload("DaemonSet", "agent", { pod: { hostPID: true }, container: { image: "quay.io/agent:latest" } }),
  workload("Deployment", "small", {
    metadata: { labels: { team: "shop-1" }, annotations: { "acme.io/owner": "a" } },
    spec: { replicas: 2 },
    pod: { hostPID: true, priorityClassName: "low" },
    container: { ...both({ cpu: "100m", memory: "64Mi" }), ...secret("vault-db"), image: "ghcr.io/acme-x/app:1" },
  }),
  workload("Deployment", "large", {
    metadata: { labels: { team: "other" } },
    spec: { replicas: 4 },
    pod: { priorityClassName: "high" },
    container: { ...both({ cpu: "2", memory: "4Gi" }), ...secret("db"), ports: [{ containerPort: 22 }] },
  }),
  workload("Deployment", "edge", {
    container: { ...both({ cpu: "101m", memory: "4095Mi" }), env: [{ name: "AWS_KEY" }] },
  }),
  service("inner", "ClusterIP"),
  service("node", "NodePort"),
  service("outer", "LoadBalancer"),
];
const FILES = Object.fromEntries(OBJECTS.map((object) => [`${object.metadata.name}.yaml`, JSON.stringify(object)]));

describeUnless([missingPrograms("kube-linter")], "after init, the same objects fail as in kube-linter", () => {
  it.each<[string, object, string[]?]>([
    ["required-label", { key: "team" }],
    ["required-label", { key: "^team$", value: "^(shop|web)-.+$" }, ["Deployment"]],
    ["required-annotation", { key: "acme.io/owner" }, ["DeploymentLike", "Service"]],
    ["minimum-replicas", { minReplicas: 3 }],
    ["cpu-requirements", { requirementsType: "limit", upperBoundMillis: 0 }],
    ["cpu-requirements", { requirementsType: "any", upperBoundMillis: 100 }],
    ["cpu-requirements", { requirementsType: "request", lowerBoundMillis: 2000 }],
    ["memory-requirements", { requirementsType: "any", lowerBoundMB: 4096 }],
    ["memory-requirements", { requirementsType: "limit", lowerBoundMB: 0, upperBoundMB: 64 }],
    ["latest-tag", { allowList: ["^ghcr\\.io/acme/.*"] }],
    ["latest-tag", { BlockList: [".*:(latest)$", "^ghcr.io/acme-x/"] }],
    ["env-var", { name: "^AWS_" }],
    ["env-value-from", { ignoredSecrets: ["^vault-"] }],
    ["forbidden-service-types", { forbiddenServiceTypes: ["nodeport"] }],
    ["priority-class-name", { acceptedPriorityClassNames: ["low"] }],
    ["ports", { port: 22 }],
    ["host-pid", {}, ["Deployment"]],
  ])("with the template %s, %j and the scope %j", (template, params, objectKinds) => {
    const customChecks = [{ name: "own", template, params, scope: objectKinds && { objectKinds } }];
    expectAgreement({ checks: { doNotAutoAddDefaults: true }, customChecks }, FILES);
  });

  it("with ignorePaths", () => {
    const paths = ["a.yaml", "x/a.yaml", "v/a.yaml", "v/w/a.yaml", "x/v/a.yaml", "x/t1.yaml", "t2.yaml", "t3.yaml"];
    const checks = {
      doNotAutoAddDefaults: true,
      include: ["host-pid"],
      ignorePaths: ["a.yaml", "v/**", "**/t{1,2}.yaml"],
    };
    expectAgreement({ checks }, Object.fromEntries(paths.map((path) => [path, FILES["agent.yaml"] ?? ""])));
  });

  it("since the defaults and the templates are its own", () => {
    const listed = (what: string) =>
      execFileSync("kube-linter", [what, "list", "--format", "json"], { encoding: "utf8" });
    const keys = JSON.parse(listed("templates")).map(({ Key }: { Key: string }) => Key);
    expect(keys).toEqual(expect.arrayContaining([...TEMPLATES.keys()]));
    const { stdout } = spawnSync("kube-linter", ["lint", "--format", "json", "."], {
      cwd: folderWith(FILES),
      encoding: "utf8",
    });
    expect(
      JSON.parse(stdout)
        .Checks.map(({ name }: { name: string }) => name)
        .sort(),
    ).toEqual(DEFAULT_CHECKS.toSorted());
  });
});

describeUnless(
  [missingPrograms("kube-linter"), missingShared],
  "after init, what kube-linter fails still fails",
  () => {
    // Its schema-validation needs the network.
    const ALL = { addAllBuiltIn: true, exclude: ["schema-validation"] };

    it.each([
      ["manifests", {}],
      ["manifests", ALL],
      ["kube-linter/checks", {}],
      ["kube-linter/checks", ALL],
    ])("in %s with %j, but for the checks that init names", (folder, checks) => {
      const { theirs, ours } = verdicts({ checks }, {}, shared(`corpus/${folder}`));
      const unnamed = theirs.filter(({ check }) => !MORE_LENIENT.includes(check) && !LEFT_OUT[check]);
      expect(unnamed.length).toBeGreaterThan(100);
      expect(unnamed.filter(({ object }) => !ours.has(object))).toEqual([]);
    });
  },
);
