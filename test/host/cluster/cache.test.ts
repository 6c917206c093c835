import { expect, it } from "vitest";
import type { ClusterClient } from "../../../host/cluster/client/client.ts";
import { ClusterCache } from "../../../host/cluster/context/cache.ts";
import { manifest } from "../../support/manifests.ts";
import { checkObjects } from "../../support/modules.ts";

it("does not take workloads for missing when the run had no time to list them", () => {
  const nothing = { resources: [], served: [], failures: [], notes: [] };
  const options = { readsSecrets: false, isLive: false, namespace: "shop" };
  const cache = new ClusterCache({} as ClusterClient, nothing, nothing, options);
  const service = manifest("v1", "Service", "shop/web", { spec: { selector: { app: "web" }, ports: [{ port: 80 }] } });
  const findings = () =>
    checkObjects([service], {}, { select: ["service-selects-nothing"], cluster: cache.moduleOptions });

  cache.leaveOpen([{ kind: "workloads", namespace: "blog" }]);
  expect(findings()).toHaveLength(1);
  cache.leaveOpen([{ kind: "workloads", namespace: "shop" }]);
  expect(findings()).toEqual([]);
});
