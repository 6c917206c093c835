/** Lists the clusters that are registered with a live Argo CD. */

import { clusterIn, SECRET_TYPE } from "../../model/argo-cluster.ts";
import type { Destination } from "../../render/plan.ts";
import { getOrSet } from "../../util/once.ts";
import { textAt } from "../../util/values.ts";
import type { ClusterClient, LiveObject } from "../client/client.ts";
import type { ApiResource } from "../client/discovery.ts";
import { asClusterError } from "../client/failure.ts";

type Lister = NonNullable<Destination["argoClusters"]>;

/** `fallback` is the namespace of objects that name none. */
export function argoClustersIn(client: ClusterClient, secrets: ApiResource, fallback: string): Lister {
  const clusterOf = ({ metadata, data }: LiveObject) =>
    clusterIn(metadata, (key) => Buffer.from(textAt(data, key) ?? "", "base64").toString());
  const list: Lister = (namespace) =>
    client
      .pages(secrets, { namespace, selector: `${SECRET_TYPE}=cluster` }, ({ items }) => items.map(clusterOf))
      .then(
        (pages) => pages.flat(),
        (error) => ({ refusal: `${asClusterError(error).summary}, in the namespace ${namespace}` }),
      );
  const lists = new Map<string, ReturnType<Lister>>();
  return (namespace) => getOrSet(lists, namespace || fallback, () => list(namespace || fallback));
}
