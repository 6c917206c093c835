/** Runs the very scripts of docs/clusters.md. */
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it } from "vitest";
import { packageRoot } from "../../../../host/installation.ts";
import { COMMAND, folderWith } from "../../../support/cli.ts";
import { type Cluster, missingCluster, startCluster } from "../../../support/cluster.ts";
import { definitionFor, helmRelease, namespace, source, stream } from "../../../support/manifests.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { describeUnless } from "../../../support/skip.ts";

const NAMESPACE = "/api/v1/namespaces/bus";
const REPOSITORY = "/apis/source.toolkit.fluxcd.io/v1/namespaces/bus/helmrepositories/charts";
const RELEASE = "/apis/helm.toolkit.fluxcd.io/v2/namespaces/bus/helmreleases/nats";

function scriptUnder(heading: string) {
  const page = readFileSync(join(packageRoot, "docs/clusters.md"), "utf8");
  const script = new RegExp(`^### ${heading}\n\n\`\`\`sh\n([^\`]+)`, "m").exec(page)?.[1];
  if (!script) throw new Error(`docs/clusters.md has no script under "${heading}"`);
  return script;
}

describeUnless([missingCluster, missingPrograms("kubectl")], "on a real API server", () => {
  let cluster: Cluster;
  beforeAll(async () => {
    cluster = await startCluster();
  });
  afterAll(() => cluster?.stop());

  async function stateOf(path: string) {
    const { status, body } = await cluster.request<{ metadata: { deletionTimestamp?: string } }>("GET", path);
    return status === 404 ? "gone" : body.metadata.deletionTimestamp ? "held" : "there";
  }
  const until = (path: string, state: string) => expect.poll(() => stateOf(path), { timeout: 60_000 }).toBe(state);

  it("a stack is created, and its HelmRepository outlives the release that a finalizer holds", async () => {
    const repository = source("HelmRepository", "bus/charts");
    const release = helmRelease("bus/nats", { name: "charts" });
    release.metadata.finalizers = ["example.com/uninstall"];
    const definitions = [definitionFor(release), definitionFor(repository)];
    const cwd = folderWith({ "deploy/all.yaml": stream(release, repository, namespace("bus"), ...definitions) });
    const env = { ...process.env, KUBECONFIG: cluster.kubeconfig, KUBECACHEDIR: join(cwd, ".cache"), COMMAND };
    const follow = (heading: string) =>
      promisify(execFile)("sh", ["-c", `wardpack() { node "$COMMAND" "$@"; }\n${scriptUnder(heading)}`], { cwd, env });
    const states = () => Promise.all([RELEASE, REPOSITORY, NAMESPACE].map(stateOf));

    await follow("Create");
    expect(await states()).toEqual(["there", "there", "there"]);

    const destroying = follow("Destroy");
    await until(RELEASE, "held");
    // Time enough for a script that does not wait to go on.
    await sleep(2000);
    expect(await states()).toEqual(["held", "there", "there"]);

    // The test stands in for the controllers, which would lift these finalizers.
    await cluster.request("PATCH", RELEASE, { metadata: { finalizers: null } });
    await until(NAMESPACE, "held");
    const { body } = await cluster.request<object>("GET", NAMESPACE);
    await cluster.request("PUT", `${NAMESPACE}/finalize`, { ...body, spec: { finalizers: [] } });
    expect((await destroying).stderr).toContain("left out 2 CRDs");
    expect(await states()).toEqual(["gone", "gone", "gone"]);
    for (const { metadata } of definitions) {
      expect(await stateOf(`/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${metadata.name}`)).toBe("there");
    }
  });
});
