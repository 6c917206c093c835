/** Audits a cluster: it lists the objects, checks them, and reports each finding on its top owner. */

import type { Results } from "../../model/results.ts";
import type { TextTarget } from "../../pipeline/options.ts";
import type { Pipeline } from "../../pipeline/pipeline.ts";
import { qualifiedKind } from "../../util/api-version.ts";
import { UserError } from "../../util/errors.ts";
import { asClusterError } from "../client/failure.ts";
import { listOf } from "../context/cache.ts";
import type { ClusterConnection } from "../context/connection.ts";
import { markDenials } from "./denials.ts";
import { foldOntoOwners } from "./fold.ts";
import { Inventory } from "./inventory.ts";

/** A cluster keeps these records about itself. Nobody writes them, and there are many. */
const RECORD_KINDS = [
  "Endpoints",
  "Node",
  "apps/ControllerRevision",
  "certificates.k8s.io/CertificateSigningRequest",
  "coordination.k8s.io/Lease",
  "discovery.k8s.io/EndpointSlice",
  "networking.k8s.io/IPAddress",
  "storage.k8s.io/CSINode",
  "storage.k8s.io/CSIStorageCapacity",
  "storage.k8s.io/VolumeAttachment",
];
const REPORT_GROUPS = ["wgpolicyk8s.io", "openreports.io", "reports.kyverno.io"];

export interface AuditScope {
  /** An audit of the whole cluster has no namespace. */
  namespace?: string;
  selector?: string;
  /** Some objects of the namespace are left out. */
  isPartial: boolean;
}

/** A Namespace's labels may raise the Pod Security level, and a misspelt name must not pass for a clean namespace. */
async function readNamespace({ client, cache }: ClusterConnection, name: string): Promise<void> {
  const resource = cache.readable("Namespace");
  if (!resource) return;
  const found = await client.get(resource, name).catch(asClusterError);
  if (!found) throw new UserError(`the cluster has no namespace "${name}"`);
  if ("metadata" in found) cache.objects.push(listOf([found]));
  else cache.markUnreadable(resource, undefined, found);
}

export async function auditCluster(
  connection: ClusterConnection,
  pipeline: Pipeline,
  scope: AuditScope,
): Promise<Results> {
  const { client, kinds, cache, readsSecrets } = connection;
  const { namespace, selector, isPartial } = scope;
  const isAdmission = pipeline.options.admission === true;
  const resources = kinds.resources.filter((resource) => {
    const kind = qualifiedKind(resource);
    if (RECORD_KINDS.includes(kind) || REPORT_GROUPS.includes(resource.group)) return false;
    return (kind !== "Secret" || readsSecrets) && (resource.namespaced || scope.namespace === undefined);
  });
  const { progress } = pipeline.services;
  const inventory = new Inventory(client, cache);
  if (namespace !== undefined) await readNamespace(connection, namespace);
  else if (selector) await cache.answer([{ kind: "Namespace", namespace: "" }]);
  await inventory.list(resources, scope, progress).finally(() => progress?.clear());
  await inventory.findOwners();
  if (!isAdmission) await cache.prefetch(inventory.likelyQuestions);

  const live: TextTarget["live"] = {
    namespace,
    isPartial,
    async attribute(results, setup) {
      await markDenials(results, setup, inventory, isAdmission);
      foldOntoOwners(results, inventory);
      for (const { apiVersion = "the API groups", group, error } of kinds.failures) {
        const advice = group ? `; --exclude-group ${group} goes without it` : "";
        results.errors.push({ file: apiVersion, message: `cannot list its kinds: ${error.message}${advice}` });
      }
    },
    hasObject: (object) =>
      !isPartial && (namespace ?? object.namespace) === object.namespace && (object.kind !== "Secret" || readsSecrets),
  };
  const results = await pipeline.check({ inputs: inventory.inputs, live });
  const audited = { server: client.server, context: client.context, namespace, selector };
  return Object.assign(results, { audited, files: 0, objects: inventory.objects });
}
