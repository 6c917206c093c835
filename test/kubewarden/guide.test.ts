/** docs/guides/enforce.md from its first command to its last, in a real Kubewarden. Each test goes on from the one before. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { packageRoot } from "../../host/installation.ts";
import { CONFIG_MAPS_WITH_KEYS, FULL_CONFIG_MAPS } from "../support/config-maps.ts";
import { guideCommands } from "../support/guide.ts";
import { type Installation, missingInstallation, startInstallation } from "../support/installation/installation.ts";
import { manifest, namespace, stream } from "../support/manifests.ts";
import { container, deployment, PRIVILEGED, pod, privilegedPod } from "../support/objects.ts";
import { describeUnless } from "../support/skip.ts";

/** Each change of a policy starts a server, which compiles the module anew. */
const SLOW = { timeout: 1_200_000 };
const PATIENCE = { timeout: 480_000, interval: 1000 };
const OURS = "-A -l app.kubernetes.io/managed-by=wardpack";
const SCAFFOLD = "wardpack scaffold --pins pins.json --audit-rbac --mode protect";
const WEBHOOKS = "validatingwebhookconfigurations,mutatingwebhookconfigurations";

const SERVICE = manifest("v1", "Service", "shop/web", { spec: { ports: [{ port: 80 }] } });
const WIDE_ROLE = manifest("rbac.authorization.k8s.io/v1", "Role", "shop/wide", {
  rules: [{ apiGroups: [""], resources: ["*"], verbs: ["*"] }],
});

let site: Installation;

async function sh(script: string, input?: string) {
  const { status, stdout, stderr } = await site.run(script, input);
  expect(status, `${script}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

const inOurRegistry = (text: string) => text.replaceAll("registry.example.com", site.registry);
const guide = (words: string) => inOurRegistry(guideCommands(words));
const items = async (what: string) => JSON.parse(await sh(`kubectl get ${what} -o json`)).items;
const names = async (what: string) => (await items(what)).map(({ metadata }) => metadata.name).sort();
const tryOut = (object: object) => site.run("kubectl create --dry-run=server -f -", JSON.stringify(object));

async function outcome(object: object) {
  const { status, stderr } = await tryOut(object);
  if (status === 0) return "admitted";
  if (stderr.includes("denied the request")) return "denied";
  return stderr.includes("failed calling webhook") ? "blocked" : stderr;
}

const until = (object: object, expected: string) => expect.poll(() => outcome(object), PATIENCE).toBe(expected);

function workload(path: string, fields: object = {}) {
  const { spec } = deployment({ containers: [container(fields)] });
  spec.selector.matchLabels.app = path.split("/")[1];
  return manifest("apps/v1", "Deployment", path, { spec });
}

/** The controller changes a webhook only once no server with older settings is left. */
async function untilActive() {
  const isActive = ({ status }) =>
    ["PolicyActive", "PolicyUniquelyReachable", "PolicyServerConfigurationUpToDate"].every((wanted) =>
      status?.conditions?.some(({ type, status }) => type === wanted && status === "True"),
    );
  const policies = () => items(`clusteradmissionpolicies,admissionpolicies ${OURS}`);
  await expect.poll(async () => (await policies()).every(isActive), PATIENCE).toBe(true);
}

async function scan() {
  await sh(guide("audit-now"));
  const reports = await items("reports,clusterreports -A");
  const having = (wanted: string) =>
    reports
      .filter(({ results = [] }) => results.some(({ result }) => result === wanted))
      .map(({ scope }) => `${scope.kind} ${scope.namespace ?? ""}/${scope.name.replace(/^(agent|web)-.*/, "$1-*")}`)
      .sort();
  expect(having("error")).toEqual([]);
  return { failing: having("fail"), passing: having("pass") };
}

const scaleServer = (replicas: number) =>
  sh(`kubectl patch policyserver default --type=merge -p '{"spec": {"replicas": ${replicas}}}'`);

describeUnless([missingInstallation], "the guide, in a real Kubewarden", () => {
  beforeAll(async () => {
    site = await startInstallation();
    const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
    const objects = [
      ...["shop", "longhorn-system"].map(namespace),
      workload("shop/web"),
      workload("shop/agent", PRIVILEGED),
      workload("longhorn-system/storage", PRIVILEGED),
      workload("kube-system/proxy", PRIVILEGED),
      manifest("v1", "PersistentVolumeClaim", "shop/data", { spec }),
    ];
    await sh("kubectl create -f -", stream(...objects));
  }, SLOW.timeout);
  afterAll(() => site?.stop());

  it("stops in monitor mode at the audit, which sees a namespace that the scanner skips", SLOW, async () => {
    const { status, stdout } = await site.run(guide("# monitor"));
    expect(status).toBe(1);
    expect(stdout).toContain("longhorn-system/Deployment/storage");
    expect(stdout).toContain("Admission would deny 2 of them");
    expect((await scan()).failing).toEqual(["Deployment shop/agent"]);
    expect(await outcome(privilegedPod())).toBe("admitted");
  });

  it("goes on to protect mode once the violators are exempt", SLOW, async () => {
    site.write("wardpack.yaml", "exemptions: [{namespaces: [longhorn-system]}, {names: [agent]}]");
    await sh(guide("# monitor"));
    await until(privilegedPod(), "denied");
    await untilActive();
    expect(await outcome(pod())).toBe("admitted");
    await sh("kubectl set image -n longhorn-system deployment/storage app=ghcr.io/acme/app:2.0");
    await expect.poll(async () => (await tryOut(WIDE_ROLE)).stderr, PATIENCE).toMatch(/^Warning: rbac-wildcard/m);
  });

  it("stores and updates a full ConfigMap, and denies one with a private key", SLOW, async () => {
    const full = manifest("v1", "ConfigMap", "shop/full", FULL_CONFIG_MAPS.xml);
    await sh("kubectl create -f -; kubectl label -n shop configmap full a=b", JSON.stringify(full));
    await sh("kubectl delete -n shop configmap full");
    expect(await outcome(manifest("v1", "ConfigMap", "shop/key", CONFIG_MAPS_WITH_KEYS["in data"]))).toBe("denied");
  });

  it("has clean reports then, which a namespace's own policies leave whole", SLOW, async () => {
    await sh(`${SCAFFOLD} --namespace shop | kubectl apply -f -`);
    await untilActive();
    const { failing, passing } = await scan();
    expect(failing).toEqual([]);
    const exempt = ["Deployment shop/agent", "ReplicaSet shop/agent-*", "Pod shop/agent-*"];
    expect(passing).toEqual(expect.arrayContaining([...exempt, "ClusterRoleBinding /cluster-admin"]));
  });

  it("blocks only what could be denied while the server is down", SLOW, async () => {
    await scaleServer(0);
    await until(workload("shop/new"), "blocked");
    expect(await outcome(SERVICE)).toBe("admitted");
    const [old] = await names("pods -n shop -l app=web");
    await sh(`kubectl delete -n shop pod/${old} persistentvolumeclaim/data --timeout=5m`);
    await expect.poll(() => names("pods -n shop -l app=web"), PATIENCE).toEqual([expect.not.stringMatching(old)]);
  });

  it("gets out of a lock-out while the controller is down too", SLOW, async () => {
    const scaleController = (count: number) =>
      sh(`kubectl scale -n kubewarden deployment/kubewarden-controller --replicas=${count}`);
    await scaleController(0);
    await expect.poll(() => names("pods -n kubewarden --field-selector=status.phase=Running"), PATIENCE).toEqual([]);
    await sh(guide(WEBHOOKS));
    await until(workload("shop/new"), "admitted");

    await scaleController(1);
    await sh("kubectl rollout status -n kubewarden deployment/kubewarden-controller");
    await scaleServer(1);
    await until(privilegedPod(), "denied");
  });

  it("starts a context server, and removes it when the flag is dropped", SLOW, async () => {
    const stored = () =>
      sh(
        `kubectl get clusteradmissionpolicies,admissionpolicies,policyservers,clusterroles,clusterrolebindings,roles,rolebindings,serviceaccounts ${OURS} -o name`,
      );
    const before = await stored();
    await sh(`${SCAFFOLD} --context --server-insecure-source ${site.registry} | kubectl apply -f -`);
    const needy = pod({ serviceAccountName: "absent" });
    await expect.poll(async () => (await tryOut(needy)).stderr, PATIENCE).toMatch(/^Warning: service-account-missing/m);

    await sh(`${SCAFFOLD} > policies.yaml`);
    await sh(guide("--prune"));
    expect(await stored()).toBe(before);
    await expect
      .poll(() => names("deployments -n kubewarden"), PATIENCE)
      .not.toContain("policy-server-wardpack-context");
  });

  it("goes back to monitor mode, or to another server, only by deleting the policies", SLOW, async () => {
    const refused = await site.run("wardpack scaffold --pins pins.json | kubectl apply --dry-run=server -f -");
    expect(refused.stderr).toContain("cannot transition from protect to monitor");
    const moved = await site.run(`${SCAFFOLD} --policy-server other | kubectl apply --dry-run=server -f -`);
    expect(moved.stderr).toContain("immutable");
    await sh(guide("kubectl delete clusteradmissionpolicies -l"));
    await until(privilegedPod({ namespace: "default" }), "admitted");
    expect((await items("clusteradmissionpolicies")).map(({ spec }) => spec.mode)).toEqual(["monitor", "monitor"]);
  });

  it("leaves nothing after uninstalling", SLOW, async () => {
    await sh(guide("kubectl delete policyservers"));
    const kinds = `${WEBHOOKS},clusteradmissionpolicies,admissionpolicies,clusterroles,clusterrolebindings,roles,rolebindings`;
    expect((await names(`${kinds} -A`)).filter((name: string) => name.includes("wardpack"))).toEqual([]);
    await until(privilegedPod(), "admitted");
  });

  it("upgrades from the first release's policies, and admits no violator meanwhile", SLOW, async () => {
    // No fix applies to this, so the policy that mutates cannot make it pass.
    const violator = manifest("v1", "ConfigMap", "shop/key", CONFIG_MAPS_WITH_KEYS["in data"]);
    const { modules } = JSON.parse(await sh("cat pins.json"));
    const { reference } = modules.find(({ policy }) => policy === "all");
    const printed = readFileSync(join(packageRoot, "test/fixtures/project-1/policies.yaml"), "utf8");
    await sh("kubectl apply -f -", printed.replace(/registry:\/\/.*/g, reference));
    await untilActive();
    await until(violator, "denied");

    let isUpgrading = true;
    const outcomes = new Set<string>();
    const trying = (async () => {
      while (isUpgrading) outcomes.add(await outcome(violator));
    })();
    try {
      await sh("echo '\nmutate: unsafe' >> wardpack.yaml");
      await sh(guide("# upgrade"));
      await expect.poll(() => sh(`kubectl get ${WEBHOOKS} -o yaml`), PATIENCE).toContain("configmap-may-be-denied");
      await untilActive();
      outcomes.add(await outcome(violator));
    } finally {
      isUpgrading = false;
      await trying;
    }
    // A request that is under way as the old server ends fails closed.
    expect([...outcomes].filter((each) => each !== "blocked")).toEqual(["denied"]);

    await scaleServer(0);
    await until(violator, "blocked");
    expect(await outcome(SERVICE)).toBe("admitted");
  });
});
