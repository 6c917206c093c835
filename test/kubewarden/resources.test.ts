/** What `scaffold` prints, held to Kubewarden's own CRDs and programs. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { packModuleNames } from "../../host/runtime/module.ts";
import { folderWith } from "../support/cli.ts";
import { ensure } from "../support/controller.ts";
import { type Deployment, missingDeployment, startDeployment } from "../support/deployment.ts";
import { KUBEWARDEN_CRDS, kwctl, missingKubewardenCrds, moduleFile, startPolicyServer } from "../support/kubewarden.ts";
import { namespace } from "../support/manifests.ts";
import { privilegedPod } from "../support/objects.ts";
import { missingPrograms } from "../support/programs.ts";
import { scaffolded, scaffoldText } from "../support/scaffold.ts";
import { describeUnless } from "../support/skip.ts";

const CONFIG = `
  mutate: unsafe
  podSecurity: {level: restricted, version: v1.34}
  rules: {host-pid: off, label-missing: {keys: [team], values: {team: ["yes", "0400", "off"]}}}`;

const REQUEST = {
  uid: "1",
  kind: { group: "", version: "v1", kind: "Pod" },
  resource: { group: "", version: "v1", resource: "pods" },
  operation: "CREATE",
  userInfo: {},
  object: privilegedPod(),
};

describeUnless([missingDeployment, missingPrograms("kwctl")], "with the pack in a registry", () => {
  let site: Deployment;
  const pinned = (...flags: string[]) => [`--pins=${site.pinsFile}`, ...flags];
  beforeAll(async () => {
    site = await startDeployment();
  }, 300_000);
  afterAll(() => site?.stop());

  it.each(packModuleNames())("kwctl pulls and inspects %s, at the address that scaffold gives", (name) => {
    const [{ spec }] = scaffolded([`--registry=${site.registry.address}/acme`, `--policy=${name}`], "{}");
    const file = join(folderWith({}), "pulled.wasm");
    expect(kwctl("pull", [`--sources-path=${site.registry.sourcesFile}`, "-o", file, spec.module])).toMatchObject({
      status: 0,
    });
    expect(readFileSync(file).equals(readFileSync(moduleFile(name)))).toBe(true);
    expect(kwctl("inspect", ["-o", "yaml", file]).stdout).toContain(`wardpack-${name}`);
  });

  it("policy-server starts with each policies.yml", async () => {
    const serverFor = async (...flags: string[]) => {
      const text = scaffoldText(pinned("--standalone", ...flags), CONFIG);
      const server = await startPolicyServer(text, [
        `--sources-path=${site.registry.sourcesFile}`,
        "--policy-timeout=30",
      ]);
      onTestFinished(server.stop);
      return server;
    };
    const enforcing = await serverFor("--mode=protect");
    expect((await enforcing.review("wardpack", REQUEST)).status.message).toContain("privileged-container");
    expect(await enforcing.review("wardpack-mutate", REQUEST)).toMatchObject({ allowed: true });
    expect(await (await serverFor("--context")).review("wardpack-context", REQUEST)).toMatchObject({ allowed: true });
  });

  describeUnless([missingKubewardenCrds], "an API server with Kubewarden's CRDs", () => {
    const OURS = ["-l", "app.kubernetes.io/instance=wardpack"];
    beforeAll(async () => {
      expect(site.kubectl(["create", "-f", KUBEWARDEN_CRDS])).toMatchObject({ status: 0 });
      expect(site.kubectl(["wait", "--for=condition=Established", "crd", "--all"])).toMatchObject({ status: 0 });
      for (const name of ["kubewarden", "shop"]) await ensure(site.cluster, "/api/v1/namespaces", namespace(name));
    });

    it.each([
      [[]],
      [["--mode=protect", "--context-secrets", "--audit-rbac", "--operator=kuberay=ray/operator,argo-cd"]],
      [["--namespace=shop", "--operator=flux"]],
      [["--per-rule", "--policy=pod-security", "--format=json"]],
    ])("stores all that scaffold %j prints", (flags) => {
      const text = scaffoldText(pinned(...flags), CONFIG);
      const { status, stdout, stderr } = site.kubectl(
        ["create", "--validate=strict", "--dry-run=server", "-o", "json", "-f", "-"],
        text,
      );
      expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
      expect(JSON.parse(`[${stdout.replace(/^\}\n\{/gm, "},{")}]`)).toMatchObject(scaffolded(pinned(...flags), CONFIG));
    });

    it("goes from monitor to protect and back with the guide's commands", () => {
      const modesAfterApplying = (...flags: string[]) => {
        const text = scaffoldText(pinned("--audit-rbac", ...flags), CONFIG);
        expect(site.kubectl(["apply", "--validate=strict", "-f", "-"], text)).toMatchObject({ status: 0, stderr: "" });
        return modes();
      };
      const modes = () =>
        site.kubectl(["get", "clusteradmissionpolicies", ...OURS, "-o", "jsonpath={.items[*].spec.mode}"]).stdout;
      expect(modesAfterApplying()).toBe("monitor monitor monitor");
      expect(modesAfterApplying("--mode=protect")).toBe("protect monitor protect");
      expect(site.kubectl(["delete", "clusteradmissionpolicies", ...OURS])).toMatchObject({ status: 0 });
      expect(modes()).toBe("");
      expect(modesAfterApplying()).toBe("monitor monitor monitor");

      const auditorMayList = (resource: string) =>
        site.kubectl(["auth", "can-i", "list", resource, "-A", "--as=system:serviceaccount:kubewarden:audit-scanner"])
          .stdout;
      expect(["clusterrolebindings", "secrets"].map(auditorMayList)).toEqual(["yes\n", "no\n"]);
    });
  });
});
