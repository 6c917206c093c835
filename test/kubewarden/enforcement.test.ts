/** From wardpack.yaml to a real API server that calls a real policy-server, which has pulled from a real registry. */
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { CONFIG_MAPS_WITH_KEYS, FULL_CONFIG_MAPS } from "../support/config-maps.ts";
import { ensure, PATIENCE } from "../support/controller.ts";
import { type Deployment, missingDeployment, startDeployment } from "../support/deployment.ts";
import { definitionFor, manifest, namespace } from "../support/manifests.ts";
import { container, deployment, PRIVILEGED, pod, privilegedPod, rayCluster } from "../support/objects.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";

const OPERATOR = "system:serviceaccount:ray-system:kuberay-operator";
const DENIAL = 'denied the request: privileged-container: container "app" sets privileged: true; set it to false';

let site: Deployment;

function workload(name: string, fields: object = {}, spec: object = {}) {
  const made = deployment({ containers: [container(fields)], ...spec });
  made.metadata.name = name;
  made.spec.selector.matchLabels.app = name;
  return made;
}

const apply = (object: object, ...flags: string[]) => site.kubectl(["apply", "-f", "-", ...flags], object);
const tryOut = (object: object, ...flags: string[]) =>
  site.kubectl(["create", "--dry-run=server", "-f", "-", ...flags], object);
const inShop = (...args: string[]) => site.kubectl(["-n", "shop", ...args]);
const ADMITTED = { status: 0 };

function denied(words: string) {
  return { status: 1, stderr: expect.stringContaining(words) };
}

async function podsOf(app: string) {
  const path = `/api/v1/namespaces/shop/pods?labelSelector=app=${app}`;
  return (await site.cluster.request<{ items: { metadata: { ownerReferences: object[] } }[] }>("GET", path)).body.items;
}

function enforcing(flags: string[], config: string) {
  beforeAll(async () => (await site.enforce(flags, config)).stop, 300_000);
}

describeUnless([missingDeployment, missingPrograms("kube-controller-manager")], "a cluster", () => {
  beforeAll(async () => {
    site = await startDeployment();
    await site.define([definitionFor(rayCluster("1Gi"))]);
    await ensure(site.cluster, "/api/v1/namespaces", namespace("shop"));
    await ensure(site.cluster, "/apis/apps/v1/namespaces/shop/deployments", workload("old", PRIVILEGED));
    site.startControllerManager(["deployment", "replicaset", "serviceaccount", "root-ca-cert-publisher"]);
  }, 300_000);
  afterAll(() => site?.stop());

  describe("in protect mode", () => {
    const config = `
      contextAware: true
      rules: {label-missing: {keys: [team], kinds: [ConfigMap, ServiceAccount]}}
      exemptions: [{rules: [privileged-container], names: [agent]}]`;
    enforcing(["--mode=protect", "--operator=kuberay=ray-system/kuberay-operator"], config);

    it("denies a privileged Deployment and a broken RayCluster in our words", () => {
      expect(apply(workload("web", PRIVILEGED))).toMatchObject(denied(DENIAL));
      expect(apply(rayCluster("2Gi"))).toMatchObject(denied("denied the request: ray-shm"));
      expect(apply(rayCluster("1Gi"))).toMatchObject(ADMITTED);
    });

    it("holds a RayCluster's templates to the pod rules, and then trusts the operator", async () => {
      const ray = rayCluster("1Gi");
      Object.assign(ray.spec.headGroupSpec.template.spec.containers[0], PRIVILEGED);
      expect(tryOut(ray)).toMatchObject(denied("privileged-container"));
      expect(tryOut(privilegedPod(), `--as=${OPERATOR}`, "--as-group=system:masters")).toMatchObject(ADMITTED);
    });

    it("shows a warning in kubectl, once", () => {
      const { status, stderr } = tryOut(workload("moving", { image: "nginx:latest" }));
      expect(status).toBe(0);
      expect(stderr.match(/^Warning: image-tag-latest: /gm)).toHaveLength(1);
    });

    it("denies a privileged ephemeral container", () => {
      expect(apply(pod())).toMatchObject(ADMITTED);
      const debug = (profile: string) => inShop("debug", "web", "--image=busybox:1.37", `--profile=${profile}`);
      expect(debug("sysadmin")).toMatchObject(denied("privileged-container: ephemeral container"));
      expect(debug("baseline")).toMatchObject(ADMITTED);
    });

    it("lets an old violator and an exempted Deployment scale and get their pods", async () => {
      expect(apply(workload("agent", PRIVILEGED))).toMatchObject(ADMITTED);
      for (const name of ["old", "agent"]) {
        expect(inShop("scale", "deployment", name, "--replicas=2")).toMatchObject(ADMITTED);
        // No rule that denies looks at replicas here, so only this one goes through the policy.
        expect(inShop("patch", "deployment", name, "-p", '{"spec":{"replicas":3}}')).toMatchObject(ADMITTED);
        await expect.poll(() => podsOf(name), PATIENCE).toHaveLength(3);
      }
      expect(inShop("set", "image", "deployment/old", "app=ghcr.io/acme/app:2.0")).toMatchObject(denied(DENIAL));
    });

    it("denies a user's pod that names a real ReplicaSet as its owner", async () => {
      await expect.poll(() => podsOf("old"), PATIENCE).not.toHaveLength(0);
      const [{ metadata }] = await podsOf("old");
      expect(apply(privilegedPod({ name: "forged", ownerReferences: metadata.ownerReferences }))).toMatchObject(
        denied(DENIAL),
      );
    });

    it("leaves kube-system alone, and lets the control plane furnish a new namespace", async () => {
      expect(tryOut(privilegedPod({ namespace: "kube-system" }))).toMatchObject(ADMITTED);
      expect(tryOut(manifest("v1", "ConfigMap", "shop/unlabelled"))).toMatchObject(denied("label-missing"));
      expect(apply(namespace("fresh"))).toMatchObject(ADMITTED);
      for (const made of ["serviceaccounts/default", "configmaps/kube-root-ca.crt"]) {
        const read = () => site.cluster.request("GET", `/api/v1/namespaces/fresh/${made}`);
        await expect.poll(read, PATIENCE).toMatchObject({ status: 200 });
      }
    });

    it("warns from other objects, and hangs nothing once its RBAC is taken away", async () => {
      // The first is found by a get, the second by a list. Lists are kept by namespace, so a new one needs a new list.
      const warningsIn = (name: string) => {
        const service = manifest("v1", "Service", `${name}/lost`, {
          spec: { selector: { app: "lost" }, ports: [{ port: 80 }] },
        });
        const replies = [pod({ serviceAccountName: "absent" }, { name: "lost", namespace: name }), service].map(
          (object) => tryOut(object),
        );
        expect(replies).toMatchObject([ADMITTED, ADMITTED]);
        return replies.flatMap(({ stderr }) => stderr.match(/(?<=^Warning: )service-[\w-]+/gm) ?? []);
      };
      await expect
        .poll(() => warningsIn("shop"), PATIENCE)
        .toEqual(["service-account-missing", "service-selects-nothing"]);

      expect(site.kubectl(["delete", "clusterrolebinding", "wardpack-context"])).toMatchObject(ADMITTED);
      expect(apply(namespace("later"))).toMatchObject(ADMITTED);
      await expect.poll(() => warningsIn("shop").includes("service-account-missing"), PATIENCE).toBe(false);
      for (let round = 0; round < 3; round++) expect(warningsIn("later")).toEqual([]);
      expect(tryOut(privilegedPod({ name: "still", namespace: "later" }))).toMatchObject(denied(DENIAL));
      // The API server would hide a hang behind failurePolicy: Ignore, so see that the server's workers are still free.
      expect(
        site.kubectl([
          "create",
          "clusterrolebinding",
          "again",
          "--clusterrole=wardpack-context",
          "--serviceaccount=kubewarden:wardpack-context",
        ]),
      ).toMatchObject(ADMITTED);
      await expect.poll(() => warningsIn("later"), PATIENCE).toHaveLength(2);
    });
  });

  describe("with limits on resources and replicas", () => {
    const config = `
      rules: {resource-out-of-range: {max: {memory: 4Gi}}, too-few-replicas: {min: 3, severity: error}}
      exemptions: [{rules: [too-few-replicas], names: [single]}]`;
    enforcing(["--mode=protect"], config);
    const warningsOf = ({ stderr }: { stderr: string }) => stderr.match(/(?<=^Warning: )[\w-]+/gm);

    it("judges a pod's resize", () => {
      expect(apply(pod({}, { name: "resized" }))).toMatchObject(ADMITTED);
      const resize = (memory: string) => {
        const patch = { spec: { containers: [{ name: "app", resources: { limits: { memory } } }] } };
        return inShop("patch", "pod", "resized", "--subresource=resize", "-p", JSON.stringify(patch));
      };
      expect(resize("100Gi")).toMatchObject(denied("resource-out-of-range"));
      expect(resize("2Gi")).toMatchObject(ADMITTED);
    });

    it("judges kubectl scale", () => {
      for (const name of ["scaled", "single"]) {
        const made = workload(name);
        expect(apply({ ...made, spec: { ...made.spec, replicas: 3 } })).toMatchObject(ADMITTED);
      }
      const scale = (name: string, count: number) => inShop("scale", "deployment", name, `--replicas=${count}`);
      expect(scale("scaled", 1)).toMatchObject(denied("too-few-replicas: replicas is 1, below the minimum of 3"));
      expect([scale("scaled", 4), scale("scaled", 0), scale("single", 1)]).toMatchObject(Array(3).fill(ADMITTED));
    });

    it("warns of a kind that nothing denies, and of a controller's pod", () => {
      const rules = [{ apiGroups: [""], resources: ["*"], verbs: ["*"] }];
      const role = tryOut(manifest("rbac.authorization.k8s.io/v1", "Role", "shop/wide", { rules }));
      expect(warningsOf(role)).toContain("rbac-wildcard");
      const asController = ["--as=system:kube-controller-manager", "--as-group=system:masters"];
      const made = tryOut(privilegedPod({ name: "made" }), ...asController);
      expect([made.status, warningsOf(made)]).toEqual([0, ["privileged-container"]]);
    });

    it.each(Object.entries(FULL_CONFIG_MAPS))("stores and updates a full ConfigMap of %s", async (name, fields) => {
      const path = "/api/v1/namespaces/shop/configmaps";
      await ensure(site.cluster, path, { metadata: { name }, ...fields });
      const { status } = await site.cluster.request("PATCH", `${path}/${name}`, { metadata: { labels: { a: "b" } } });
      expect(status).toBe(200);
    });

    it.each(Object.entries(CONFIG_MAPS_WITH_KEYS))("denies a private key %s", (_, fields) => {
      expect(tryOut(manifest("v1", "ConfigMap", "shop/key", fields))).toMatchObject(denied("private-key-in-configmap"));
    });
  });

  describe("with mutate set", () => {
    enforcing(["--mode=protect"], "mutate: unsafe");

    it("stores the mended object", () => {
      const { status, stderr } = apply(workload("mended", PRIVILEGED));
      expect({ status, stderr }).toMatchObject({
        status: 0,
        stderr: expect.stringContaining("Warning: fixed privileged-container"),
      });
      const stored = JSON.parse(inShop("get", "deployment", "mended", "-o", "json").stdout);
      expect(stored.spec.template.spec.containers[0].securityContext).toEqual({ privileged: false });
    });

    it("still denies what has no fix", () => {
      const volumes = [{ name: "socket", hostPath: { path: "/var/run/docker.sock" } }];
      const volumeMounts = [{ name: "socket", mountPath: "/socket" }];
      expect(tryOut(workload("socket", { volumeMounts }, { volumes }))).toMatchObject(
        denied('"clusterwide-wardpack.kubewarden.admission" denied'),
      );
    });
  });

  it("denies nothing in monitor mode, not even while the server is down", async () => {
    const enforcement = await site.enforce([], "{}");
    onTestFinished(enforcement.stop);
    const faulty = workload("watched", { ...PRIVILEGED, image: "nginx:latest" });
    expect(tryOut(faulty)).toMatchObject({ status: 0, stderr: expect.stringContaining("Warning: image-tag-latest") });
    await enforcement.stopServers();
    expect(tryOut(faulty)).toMatchObject({ status: 0, stderr: "" });
  });

  it("enforces an AdmissionPolicy in its namespace only", async () => {
    onTestFinished((await site.enforce(["--mode=protect", "--namespace=shop", "--policy=pod-security"], "{}")).stop);
    expect(tryOut(privilegedPod({ name: "inside" }))).toMatchObject(denied(DENIAL));
    expect(tryOut(privilegedPod({ namespace: "default" }))).toMatchObject(ADMITTED);
  });
});
