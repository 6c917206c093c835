import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { packModuleNames } from "../../../../host/runtime/module.ts";
import { version } from "../../../../package.json";
import { folderWith } from "../../../support/cli.ts";
import { foreignPolicy, replying } from "../../../support/foreign-policy.ts";
import { kwctl, moduleFile, startPolicyServer } from "../../../support/kubewarden.ts";
import { pod, privilegedPod } from "../../../support/objects.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { missingRegistry, REGISTRY_USER, type Registry, startRegistry } from "../../../support/registry.ts";
import { describeUnless } from "../../../support/skip.ts";
import { base64, fileWith, loggedIn, push } from "./pushing.ts";

let registry: Registry;

function useRegistry(access?: "htpasswd") {
  beforeAll(async () => {
    registry = await startRegistry(access);
  });
  afterAll(() => registry?.stop());
}

async function pushed(path: string, ...args: string[]) {
  const { status, stdout, stderr } = await push([`${registry.address}/${path}`, "--format=json", ...args]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return JSON.parse(stdout).modules;
}

async function storedManifest(repository: string, tag: string) {
  const headers = { accept: "application/vnd.oci.image.manifest.v1+json" };
  const reply = await fetch(`http://${registry.address}/v2/${repository}/manifests/${tag}`, { headers });
  return { digest: reply.headers.get("docker-content-digest"), ...(await reply.json()) };
}

describeUnless([missingRegistry], "push to an open registry", () => {
  useRegistry();

  it("reports the digest that the registry holds", async () => {
    const { stdout } = await push([`${registry.address}/acme/pack`, "kuberay", "--format", "json"]);
    const { digest } = await storedManifest("acme/pack/kuberay", `v${version}`);
    const base = `registry://${registry.address}/acme/pack/kuberay`;
    const entry = { policy: "kuberay", reference: `${base}:v${version}`, digest, pinned: `${base}@${digest}` };
    expect(stdout).toBe(`${JSON.stringify({ version: 1, modules: [entry] })}\n`);
  });

  it("gives the same digest under any address, tag or file name", async () => {
    const [{ digest }] = await pushed("first", "kuberay");
    const copy = fileWith("renamed.wasm", readFileSync(moduleFile("kuberay")));
    for (const scheme of ["registry://", "oci://"]) {
      const { stdout } = await push([`${scheme}${registry.address}/second/`, copy, "--tag", "stable"]);
      expect(stdout).toBe(`registry://${registry.address}/second/kuberay:stable  ${digest}\n`);
    }
  });

  it("names another's module after its file, and copies its annotations of one line", async () => {
    const annotations = {
      "io.kubewarden.policy.version": "2.0.0+build.5",
      "io.kubewarden.policy.source": "https://example.com/theirs",
      "io.kubewarden.policy.usage": "two\nlines",
    };
    const wasm = foreignPolicy({ validate: (text) => replying(text, { accepted: true }), metadata: { annotations } });
    await pushed("other", fileWith("theirs.wasm", wasm));
    expect((await storedManifest("other/theirs", "v2.0.0_build.5")).annotations).toEqual({
      "io.kubewarden.policy.version": "2.0.0+build.5",
      "io.kubewarden.policy.source": "https://example.com/theirs",
      "org.opencontainers.image.source": "https://example.com/theirs",
    });
  });
});

describeUnless([missingRegistry, missingPrograms("kwctl", "policy-server")], "Kubewarden after a push", () => {
  useRegistry();

  it("pulls the same bytes of every module, by tag and by digest", async () => {
    const modules = await pushed("pack");
    expect(modules.map(({ policy }) => policy).sort()).toEqual(packModuleNames());
    for (const { policy, reference, pinned } of modules) {
      for (const uri of [reference, pinned]) {
        const file = join(folderWith({}), "pulled.wasm");
        const { status, stderr } = kwctl("pull", ["--sources-path", registry.sourcesFile, "-o", file, uri]);
        expect(status, stderr).toBe(0);
        expect(readFileSync(file).equals(readFileSync(moduleFile(policy))), uri).toBe(true);
      }
    }
  });

  it("finds the media types and annotations that kwctl push writes", async () => {
    await pushed("ours", "kuberay", "--tag", "same");
    const uri = `registry://${registry.address}/theirs/kuberay:same`;
    expect(kwctl("push", ["--sources-path", registry.sourcesFile, moduleFile("kuberay"), uri]).status).toBe(0);
    const essence = async (repository: string) => {
      const { config, layers, annotations } = await storedManifest(repository, "same");
      return { config, annotations, layers: layers.map((layer) => ({ ...layer, annotations: undefined })) };
    };
    expect(await essence("ours/kuberay")).toEqual(await essence("theirs/kuberay"));
  });

  it("boots policy-server from a tag and from a digest", async () => {
    const [{ reference, pinned }] = await pushed("boot", "pod-security");
    const policies = { tagged: { module: reference }, pinned: { module: pinned } };
    const server = await startPolicyServer(policies, [`--sources-path=${registry.sourcesFile}`]);
    onTestFinished(server.stop);
    const request = {
      uid: "1",
      kind: { group: "", version: "v1", kind: "Pod" },
      resource: { group: "", version: "v1", resource: "pods" },
      operation: "CREATE",
      userInfo: {},
    };
    for (const id of Object.keys(policies)) {
      expect((await server.review(id, { ...request, object: pod() })).allowed).toBe(true);
      const denial = await server.review(id, { ...request, object: privilegedPod() });
      expect(denial.status.message).toContain("privileged-container");
    }
  });
});

describeUnless([missingRegistry], "push to a registry with passwords", () => {
  useRegistry("htpasswd");
  const { username, password } = REGISTRY_USER;
  const pushWith = (env = {}) => push([`${registry.address}/pack`, "kuberay", "flux"], env);

  it("logs in with Docker's credentials", async () => {
    const { status, stdout } = await pushWith(loggedIn(registry.address, username, password));
    expect(status).toBe(0);
    expect(stdout).toMatch(/^\S+\/kuberay:\S+ {2}sha256:\w{64}\n\S+\/flux:\S+ {2}sha256:\w{64}\n$/);
  });

  it("says how to log in", async () => {
    const { status, stderr } = await pushWith(loggedIn("another.example.com", username, password));
    expect(status).toBe(2);
    expect(stderr).toContain(`run "docker login ${registry.address}"`);
  });

  it("says where a wrong password came from, and not what it is", async () => {
    const env = loggedIn(registry.address, username, "mistyped-password");
    const { status, stderr } = await pushWith(env);
    expect(status).toBe(2);
    expect(stderr).toContain("401 Unauthorized");
    expect(stderr).toContain(`came from ${env.DOCKER_CONFIG}/config.json`);
    expect(stderr).not.toContain("mistyped-password");
    expect(stderr).not.toContain(base64(`${username}:mistyped-password`));
  });
});
