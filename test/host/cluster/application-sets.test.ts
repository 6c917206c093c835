import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { connect } from "../../../host/cluster/client/client.ts";
import { argoClustersIn } from "../../../host/cluster/context/argo-clusters.ts";
import { applicationSet, shopWith } from "../../support/application-sets.ts";
import { wardpack } from "../../support/cli.ts";
import { type Cluster, missingCluster, startCluster } from "../../support/cluster.ts";
import { ensure, kubeconfigFor } from "../../support/controller.ts";
import { SHOP_URL } from "../../support/gitops.ts";
import { describeUnless } from "../../support/skip.ts";

const TOKEN = "token-of-the-far-cluster";

describeUnless([missingCluster], "an ApplicationSet with --cluster", () => {
  let cluster: Cluster;
  beforeAll(async () => {
    cluster = await startCluster();
    for (const [namespace, name] of [
      ["argocd", "eu"],
      ["other", "us"],
    ]) {
      const stringData = { name, server: `https://${name}.example`, config: JSON.stringify({ bearerToken: TOKEN }) };
      const annotations = {
        region: "west",
        "kubectl.kubernetes.io/last-applied-configuration": JSON.stringify({ stringData }),
      };
      const metadata = { name, annotations, labels: { "argocd.argoproj.io/secret-type": "cluster", tier: "live" } };
      await ensure(cluster, "/api/v1/namespaces", { metadata: { name: namespace } });
      await ensure(cluster, `/api/v1/namespaces/${namespace}/secrets`, { metadata, stringData });
    }
  }, 120_000);
  afterAll(() => cluster?.stop());

  const reasonsWith = (user: object, ...flags: string[]) => {
    const generator = { clusters: { selector: { matchLabels: { tier: "live" } } } };
    const source = { repoURL: SHOP_URL, path: "{{name}}-{{metadata.annotations.region}}" };
    const cwd = shopWith({ "set.yaml": applicationSet([generator], "{{name}}", "", {}, { source }) });
    const env = { KUBECONFIG: kubeconfigFor(cluster, join(cwd, "kubeconfig"), (admin) => ({ ...admin, ...user })) };
    const { stdout } = wardpack(["check", "--cluster", "--format=json", ...flags], { cwd, env });
    return JSON.parse(stdout).unrendered.map(({ reason }) => reason);
  };

  it("gets the clusters of its own namespace", () => {
    expect(reasonsWith({})).toEqual([expect.stringContaining('"eu-west" does not exist')]);
  });

  it("says that it may not list them", () => {
    expect(reasonsWith({ as: "guest" })).toEqual([
      "the cluster's Secrets cannot be listed: forbidden, in the namespace argocd",
    ]);
  });

  it("does not take Secrets that were left out for none", () => {
    expect(reasonsWith({}, "--exclude-kind", "secrets")).toEqual([
      "the input does not tell which clusters Argo CD has",
    ]);
  });

  it("keeps no credentials", async () => {
    const client = await connect({ env: { KUBECONFIG: cluster.kubeconfig } });
    const secrets = (await client.discover()).resources.filter(({ kind }) => kind === "Secret");
    const listed = await argoClustersIn(client, secrets[0], "argocd")("");
    client.close();
    expect(listed).toMatchObject([{ name: "eu", server: "https://eu.example", annotations: { region: "west" } }]);
    expect(JSON.stringify(listed)).not.toContain(TOKEN);
  });
});
