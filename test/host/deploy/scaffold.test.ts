import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { PolicyModule } from "../../../host/runtime/module.ts";
import { WapcGuest } from "../../../host/runtime/wapc.ts";
import { version } from "../../../package.json";
import { checkJson, folderWith, wardpack } from "../../support/cli.ts";
import { foreignPolicy, replying } from "../../support/foreign-policy.ts";
import { kubectlValues } from "../../support/kubectl.ts";
import { moduleFile } from "../../support/kubewarden.ts";
import { container, deployment, PRIVILEGED, rayCluster } from "../../support/objects.ts";
import { missingPrograms } from "../../support/programs.ts";
import { isPolicy, type PolicyResource, scaffolded } from "../../support/scaffold.ts";
import { describeUnless } from "../../support/skip.ts";

const DIGEST = `sha256:${"ab".repeat(32)}`;

function run(args: string[], config = "{}", files: Record<string, string | Buffer> = {}) {
  return wardpack(["scaffold", ...args], { cwd: folderWith({ "wardpack.yaml": config, ...files }) });
}

function policies(args: string[], config = "{}") {
  return scaffolded(args, config).filter(isPolicy);
}

function named(listed: PolicyResource[]) {
  return Object.fromEntries(listed.map((policy) => [policy.metadata.name, policy.spec]));
}

function resourcesOf({ rules }: PolicyResource["spec"]) {
  return rules.flatMap(({ resources }) => resources);
}

function pins(entry: object) {
  const pin = { policy: "all", reference: `registry://r.example/p/all:v${version}`, digest: DIGEST };
  return JSON.stringify({
    version: 1,
    modules: [{ ...pin, pinned: `registry://r.example/p/all@${DIGEST}`, ...entry }],
  });
}

describe("with no flags", () => {
  it("prints policies that monitor, and says what comes next and what is left out", () => {
    const { status, stdout, stderr } = run([]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^(# .*\n)*# .*--mode protect/);
    expect(stderr).toMatch(
      /a cluster needs a registry.*nothing is denied.*kube-system.*audit -A --admission.*--operator.*kuberay.*--context/s,
    );
    expect(scaffolded([], "{}")).toMatchObject([
      {
        kind: "ClusterAdmissionPolicy",
        metadata: { name: "wardpack", annotations: { "io.kubewarden.policy.severity": "high" } },
        spec: {
          mode: "monitor",
          failurePolicy: "Ignore",
          mutating: false,
          module: pathToFileURL(moduleFile("all")).href,
        },
      },
      { metadata: { name: "wardpack-advisory" }, spec: { mode: "monitor", failurePolicy: "Ignore" } },
    ]);
  });

  it("leaves out the keys that only files need", () => {
    const [{ spec }] = policies([], "exclude: [tmp]\nrepositories: {}\nrules: {host-pid: off}");
    expect(spec.settings).toEqual({ rules: { "host-pid": "off" } });
  });

  it("asks only for the kinds of the rules that are on", () => {
    expect(resourcesOf(policies([])[0].spec)).not.toContain("serviceaccounts");
    expect(resourcesOf(policies([], "rules: {label-missing: {keys: [team]}}")[0].spec)).toContain("serviceaccounts");
  });
});

describe("nobody is locked out", () => {
  const flags = [
    "--mode=protect",
    "--operator=kuberay,flux",
    "--exclude-namespace=cilium",
    "--kubewarden-namespace=kw",
  ];

  it("leaves out the system's namespaces, and keeps audit working", () => {
    const listed = policies([...flags, "--context"], "mutate: unsafe");
    expect(listed.length).toBeGreaterThan(5);
    for (const { spec } of listed) {
      const values = ["kube-system", "kube-public", "kube-node-lease", "kw", "cilium"];
      expect(spec.namespaceSelector).toEqual({
        matchExpressions: [{ key: "kubernetes.io/metadata.name", operator: "NotIn", values }],
      });
      expect(JSON.stringify(spec.rules)).not.toContain("*");
      const onSubresources = spec.rules.filter(({ resources }) => resources.some((name) => name.includes("/")));
      expect(onSubresources.map(({ operations }) => operations)).toEqual(
        resourcesOf(spec).includes("pods") && !spec.mutating ? [["UPDATE"]] : [],
      );
    }
  });

  it("gives each operator its own policy", () => {
    const byName = named(policies([...flags, "--skip-kind=RayCronJob", "--kind=example.com/v1/Cactus=cacti"]));
    const names = ["wardpack", "wardpack-example-com", "wardpack-flux", "wardpack-kuberay"];
    expect(Object.keys(byName)).toEqual([...names, ...names.map((name) => `${name}-advisory`)]);
    expect(resourcesOf(byName["wardpack-kuberay"])).toEqual(["rayclusters", "rayjobs", "rayservices"]);
    expect(resourcesOf(byName["wardpack-example-com"])).toEqual(["cacti"]);
    expect(byName.wardpack.failurePolicy).toBe("Fail");
  });

  it("trusts an operator's account beside the controllers, and says when it is not known", () => {
    const account = "system:serviceaccount:ray:operator";
    const controllersUnder = (config: string) =>
      policies(["--operator=kuberay=ray/operator"], config).map(({ spec }) => spec.settings.controllers);
    expect(controllersUnder("{}")).toEqual(Array(4).fill(["system:workload-controllers", account]));
    expect(controllersUnder("controllers: []")).toEqual(Array(4).fill([account]));
    expect(run(["--operator=kuberay"]).stderr).toContain("--operator kuberay=NAMESPACE/ACCOUNT");
    expect(run([], `controllers: ["${account}"]`).stderr).toContain(`nothing from ${account} is denied`);
  });
});

describe("a policy that fails closed", () => {
  const guard = (config: string, ...flags: string[]) => policies(["--mode=protect", ...flags], config)[0].spec;
  const conditionsOf = ({ matchConditions }: PolicyResource["spec"]) => matchConditions.map(({ name }) => name);

  it("has the kinds of the rules that deny, and leaves the rest to one that is neither audited nor able to deny", () => {
    const { wardpack: closed, "wardpack-advisory": open } = named(
      policies(["--mode=protect"], "rules: {host-pid: info}"),
    );
    expect(
      resourcesOf(open)
        .filter((name) => !resourcesOf(closed).includes(name))
        .sort(),
    ).toEqual(["clusterroles", "ingresses", "poddisruptionbudgets", "roles", "services"]);
    expect(closed).toMatchObject({ mode: "protect", failurePolicy: "Fail", backgroundAudit: true });
    expect(open).toMatchObject({ mode: "monitor", failurePolicy: "Ignore", backgroundAudit: false });
    expect(open.settings).toEqual(closed.settings);
    expect(resourcesOf(guard("failOn: warning"))).toContain("services");
  });

  it("is not printed where nothing denies", () => {
    const listed = policies(["--mode=protect"], "failOn: never");
    expect(named(listed)).toEqual({ wardpack: expect.objectContaining({ failurePolicy: "Ignore" }) });
    expect(resourcesOf(listed[0].spec)).toContain("services");
  });

  it("follows a rule's own list of kinds, also under an alias", () => {
    const spec = guard(`rules: {"kubewarden:labels": {keys: [team], kinds: ["networking.*/Ingress", "ServiceAcc*"]}}`);
    expect(resourcesOf(spec)).toEqual(expect.arrayContaining(["ingresses", "serviceaccounts"]));
    expect(resourcesOf(spec)).not.toContain("services");
    expect(conditionsOf(spec)).toContain("configmap-may-be-denied");
  });

  it.each(["failOn: warning", "rules: {label-missing: {keys: [team]}}"])("has every ConfigMap under %s", (config) => {
    expect(resourcesOf(guard(config))).toContain("configmaps");
    expect(conditionsOf(guard(config))).not.toContain("configmap-may-be-denied");
  });

  it("has a pod's resize, unless its rules are all those of Pod Security", () => {
    expect(resourcesOf(guard("{}"))).toContain("pods/resize");
    expect(resourcesOf(guard("{}", "--policy=pod-security"))).not.toContain("pods/resize");
  });

  it("has scaling only where a rule that denies can judge it", () => {
    const denying = "rules: {too-few-replicas: error}";
    expect(resourcesOf(guard(denying))).toContain("deployments/scale");
    for (const config of ["{}", "rules: {too-few-replicas: warning}", `${denying}\nallowIgnoreAnnotations: true`])
      expect(JSON.stringify(policies([], config))).not.toContain("/scale");
    expect(run([], `${denying}\nallowIgnoreAnnotations: true`).stderr).toContain("is not held to too-few-replicas");
    expect(run(["--standalone"], denying).stdout.replaceAll("\n#", "")).toMatch(
      /pods\/resize, deployments.apps\/scale.*horizontal-pod-autoscaler/,
    );
  });

  it("keeps the name and mode of the policy for warnings under --per-rule, since a mode cannot go back", () => {
    const byName = named(policies(["--mode=protect", "--per-rule"]));
    expect(byName["wardpack-warnings"]).toMatchObject({ mode: "protect", failurePolicy: "Ignore" });
    const closed = Object.values(byName).filter(({ failurePolicy }) => failurePolicy === "Fail");
    expect(byName["wardpack-advisory"].settings.only).toEqual(closed.flatMap(({ settings }) => settings.only));
  });
});

describe("the policies together find what check --admission finds, once", () => {
  const socket = { name: "socket", hostPath: { path: "/var/run/docker.sock" } };
  const faulty = { hostPID: true, volumes: [socket], containers: [container({ image: "nginx", ...PRIVILEGED })] };
  const ray = rayCluster("2Gi");
  Object.assign(ray.spec.headGroupSpec.template.spec, { hostNetwork: true });
  const objects = { deployments: deployment(faulty), rayclusters: ray };
  const strict = `
    failOn: warning
    podSecurity: {level: restricted}
    rules: {latest-tag: error}
    exemptions: [{rules: [host-pid, kuberay], kinds: [Deployment]}]`;

  /** An advisory policy is not sent these objects. test/kubewarden/outage.test.ts has the API server decide that. */
  function findingsAtAdmission(
    listed: PolicyResource[],
    resource: string,
    object: { apiVersion: string; kind: string },
  ) {
    const [group, apiVersion] = object.apiVersion.split("/");
    const request = { operation: "CREATE", kind: { group, version: apiVersion, kind: object.kind }, object };
    return listed
      .filter(({ spec }) => resourcesOf(spec).includes(resource))
      .filter(({ metadata }) => !metadata.name.endsWith("-advisory"))
      .flatMap(({ spec: { module, settings } }) => {
        const guest = new WapcGuest(new PolicyModule(module, readFileSync(new URL(module))));
        return JSON.parse(guest.call("validate", JSON.stringify({ request, settings }))).findings;
      });
  }

  const heard = (findings: { rule: string; severity: string; path: string }[]) =>
    findings.flatMap(({ rule, severity, path }) => (severity === "info" ? [] : `${severity} ${rule} ${path}`)).sort();

  it.each([
    [[], [], "{}"],
    [[], ["--per-rule", "--context"], "{}"],
    [[], ["--per-rule"], strict],
    [["--policy=pod-security", "--policy=kuberay"], [], "{}"],
    [["--policy=pod-security", "--policy=kuberay"], ["--per-rule"], strict],
    [["--policy=kuberay", "--policy=all"], [], strict],
  ])("%j %j, case %#", (modules, flags, config) => {
    const listed = policies([...modules, ...flags, "--operator=kuberay"], config);
    for (const [resource, object] of Object.entries(objects)) {
      const cwd = folderWith({ "wardpack.yaml": config, "object.json": JSON.stringify(object) });
      const expected = heard(checkJson(["--admission", ...modules, "object.json"], { cwd }).findings);
      expect(expected.length).toBeGreaterThan(1);
      expect(heard(findingsAtAdmission(listed, resource, object))).toEqual([...new Set(expected)]);
    }
  });

  it("leaves a rule about other objects to the context policy", () => {
    const listed = policies(["--context"], "rules: {token-automounted: error}");
    const findings = findingsAtAdmission(listed, "deployments", deployment({ automountServiceAccountToken: true }));
    expect(heard(findings)).toEqual(["warning token-automounted /spec/template/spec/automountServiceAccountToken"]);
  });

  it("gives a shared rule to the module that is strictest about it", () => {
    const byName = named(policies(["--policy=all", "--policy=pod-security"]));
    expect(byName["wardpack-pod-security"].settings).toEqual({});
    expect(byName["wardpack-all"].settings.only).not.toContain("host-port");
  });
});

describe("on request", () => {
  it("puts rules about other objects on a server of their own, which reads no more than they need", () => {
    const resources = scaffolded(["--mode=protect"], "contextAware: true");
    const [account, role, binding, server, guard, , context] = resources;
    expect([account, role, binding, server].map(({ kind }) => kind).join()).toBe(
      "ServiceAccount,ClusterRole,ClusterRoleBinding,PolicyServer",
    );
    expect(guard.spec.settings).toEqual({});
    expect(context.spec).toMatchObject({
      policyServer: server.metadata.name,
      mode: "monitor",
      failurePolicy: "Ignore",
    });
    expect(new Set(role.rules.map(({ verbs }) => verbs.join()))).toEqual(new Set(["get,list,watch"]));
    const granted = role.rules.flatMap(({ resources }) => resources);
    expect(granted).toHaveLength(context.spec.contextAwareResources.length);
    expect(granted).not.toContain("scaledobjects");
    expect(scaffolded(["--context", "--operator=argo-cd"], "{}")[1].rules[0].resources).not.toContain("secrets");
    expect(scaffolded(["--context-secrets", "--operator=argo-cd"], "{}")[1].rules[0].resources).toContain("secrets");
  });

  it("keeps a guard behind a policy that mutates", () => {
    const byName = named(policies(["--mode=protect"], "mutate: unsafe"));
    expect(byName.wardpack).toMatchObject({ mutating: false, backgroundAudit: true });
    expect(byName.wardpack.settings).toEqual({});
    expect(byName["wardpack-mutate"]).toMatchObject({
      mutating: true,
      failurePolicy: "Ignore",
      settings: { mutate: "unsafe", failOn: "never" },
    });
  });

  it("says so if there is nothing to mutate", () => {
    expect(run([], "mutate: safe\nonly: [privileged-container]").stderr).toContain("no policy mutates");
  });

  it("labels each rule's policy for audit reports", () => {
    const policy = policies(["--per-rule"]).find(({ metadata }) => metadata.name === "wardpack-privileged-container");
    expect(policy.metadata.annotations).toEqual({
      "io.kubewarden.policy.category": "pod-security",
      "io.kubewarden.policy.severity": "high",
    });
  });

  it("lets the audit scanner read what is judged, but for Secrets", () => {
    const [role, binding] = scaffolded(
      ["--audit-rbac", "--operator=kuberay"],
      "rules: {label-missing: {keys: [team]}}",
    );
    const granted = role.rules.flatMap(({ resources }) => resources);
    expect(granted).toEqual(expect.arrayContaining(["rayclusters", "clusterroles"]));
    expect(granted).not.toContain("secrets");
    expect(binding).toMatchObject({ subjects: [{ name: "audit-scanner", namespace: "kubewarden" }] });
  });

  it("gives the scanner a Role for a namespace, and leaves the ClusterRole alone", () => {
    const metadata = { name: "wardpack-audit", namespace: "shop" };
    expect(scaffolded(["--audit-rbac", "--namespace=shop"], "{}").filter((each) => !isPolicy(each))).toMatchObject([
      { kind: "Role", metadata },
      { kind: "RoleBinding", metadata, roleRef: { kind: "Role" }, subjects: [{ namespace: "kubewarden" }] },
    ]);
  });

  it("tells the context server how to pull, under the longest name that Kubewarden can start", () => {
    const flags = ["--server-insecure-source=registry.local:5000", "--server-pull-secret=pull.example"];
    const resources = scaffolded(["--context", `--name=${"a".repeat(30)}`, ...flags], "{}");
    expect(resources.find(({ kind }) => kind === "PolicyServer").spec).toMatchObject({
      insecureSources: ["registry.local:5000"],
      imagePullSecret: "pull.example",
    });
  });

  it("prints an AdmissionPolicy, with no cluster-wide kind", () => {
    const [policy] = policies(["--namespace=shop"], "contextAware: true");
    expect(policy).toMatchObject({ kind: "AdmissionPolicy", metadata: { namespace: "shop" } });
    expect(policy.spec).not.toHaveProperty("namespaceSelector");
    expect(resourcesOf(policy.spec).filter((name) => name.endsWith("rolebindings"))).toEqual(["rolebindings"]);
  });

  it("prints a policies.yml for each server", () => {
    const file = (...flags: string[]) =>
      JSON.parse(run(["--standalone", "--format=json", ...flags], "mutate: unsafe").stdout);
    expect(file("--mode=protect")).toMatchObject({
      wardpack: { policyMode: "protect", allowedToMutate: false, hostCapabilities: [] },
      "wardpack-mutate": { allowedToMutate: true },
    });
    expect(Object.keys(file("--context"))).toEqual(["wardpack-context"]);
    expect(file("--context")["wardpack-context"].hostCapabilities).toContain("kubernetes/get_resource");
  });

  it("addresses modules by version or by digest", () => {
    expect(policies(["--registry=localhost:5000/acme/"])[0].spec.module).toBe(
      `registry://localhost:5000/acme/all:v${version}`,
    );
    const { stdout, stderr } = run(["--pins=pins.json"], "{}", { "pins.json": pins({}) });
    expect(stdout).toContain(`module: registry://r.example/p/all@${DIGEST}\n`);
    expect(stderr).not.toContain("needs a registry");
  });
});

describeUnless([missingPrograms("kubectl")], "the YAML", () => {
  it("keeps text as text for kubectl", () => {
    const names = ["off", "yes", "0400", "1e3", "~", "y", "2001-01-02", "a: b # c", "*", "two\nlines"];
    const config = JSON.stringify({ rules: { "label-missing": { values: { on: names } } }, exemptions: [{ names }] });
    expect(kubectlValues(run(["--context"], config).stdout)).toEqual(scaffolded(["--context"], config));
    expect(policies([], config)[0].spec.settings).toEqual(JSON.parse(config));
  });
});

it.each([
  [[], "rules:\n  host-pdi: off", 'wardpack.yaml:2:3: rules.host-pdi: unknown rule "host-pdi"'],
  [[], "only: [schema-violation]", "no rule that is on has anything to judge"],
  [[], "only: [host-pdi]", 'did you mean "host-pid"'],
  [[], "contextAware: always", "expected true, false or only"],
  [["deploy/"], "{}", "scaffold takes flags only"],
  [["--operator=kubray"], "{}", 'did you mean "kuberay"'],
  [["--operator=kuberay=*/operator"], "{}", "--operator takes NAME or NAME=NAMESPACE/ACCOUNT"],
  [["--kind=Pipeline"], "{}", "--kind takes GROUP/VERSION/Kind"],
  [["--skip-kind=RayCronjobs"], "{}", 'did you mean "RayCronJob"'],
  [["--exclude-namespace=team-*"], "{}", "--exclude-namespace takes a name"],
  [["--namespace=kube-system"], "{}", "could keep the cluster or Kubewarden from recovering"],
  [["--namespace=shop", "--context"], "{}", "an AdmissionPolicy may not read other objects"],
  [[`--name=${"a".repeat(31)}`], "contextAware: true", "--name takes up to 30 characters"],
  [["--server-insecure-source=http://a.example"], "{}", "--server-insecure-source takes HOST or HOST:PORT"],
  [["--server-pull-secret=a/b"], "{}", "--server-pull-secret takes the name of a Secret"],
  [["--registry=https://ghcr.io/acme"], "{}", "write the address as HOST/PATH"],
  [["--registry=ghcr.io/acme:v1"], "{}", "the address takes no tag"],
  [["--registry=ghcr.io/acme", "--pins=old.json"], "{}", "--registry does not go with --pins"],
  [["--pins=absent.json"], "{}", "cannot read absent.json: no such file"],
  [["--pins=wardpack.yaml"], "{}", 'wardpack.yaml: expected the output of "wardpack push'],
  [["--pins=old.json"], "{}", "old.json: it pins all v0.0.1"],
  [["--pins=old.json", "--policy=kuberay"], "{}", 'old.json: it has no module "kuberay"'],
  [["--pins=tag.json"], "{}", 'tag.json: "pinned" of all is not'],
  [["--policy=./foreign.wasm"], "{}", "./foreign.wasm does not say which kinds its rules judge"],
])("refuses %j with %j", (args, config, message) => {
  const { status, stdout, stderr } = run(args, config, {
    "old.json": pins({ reference: "registry://r.example/p/all:v0.0.1" }),
    "tag.json": pins({ pinned: "registry://r.example/p/all:latest" }),
    "foreign.wasm": foreignPolicy({ validate: (text) => replying(text, { accepted: true }) }),
  });
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(message);
});
