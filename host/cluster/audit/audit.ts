/** One audit: from a cluster to findings on its top owners. */

import { qualifiedKind } from "../../api-version.ts";
import type { CheckOptions } from "../../check/check-set.ts";
import { noteIgnores } from "../../check/ignores/hide.ts";
import type { Results } from "../../check/results.ts";
import type { Setup } from "../../check/setup.ts";
import { UserError } from "../../errors.ts";
import { standardError } from "../../report/channel.ts";
import { Progress } from "../../report/progress.ts";
import { asClusterError } from "../client/failure.ts";
import { listOf } from "../context/knowledge.ts";
import { checkWithCluster } from "../context/rounds.ts";
import type { Visit } from "../context/visit.ts";
import { markDenials } from "./denials.ts";
import { foldOntoOwners } from "./fold.ts";
import { Inventory } from "./inventory.ts";

/** What a cluster keeps about itself. Nobody writes these, and there are many. */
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
  /** Undefined for the whole cluster. */
  namespace?: string;
  selector?: string;
}

/** Its labels may raise the Pod Security level, and a misspelt name must not pass for a clean namespace. */
async function readNamespace({ client, knowledge }: Visit, name: string): Promise<void> {
  const resource = knowledge.readable("Namespace");
  if (!resource) return;
  const found = await client.get(resource, name).catch(asClusterError);
  if (!found) throw new UserError(`the cluster has no namespace "${name}"`);
  if ("metadata" in found) knowledge.objects.push(listOf([found]));
  else knowledge.lacks(resource, undefined, found);
}

export async function auditCluster(
  visit: Visit,
  setup: Setup,
  scope: AuditScope,
  needs: CheckOptions,
): Promise<Results> {
  const { client, reach, knowledge, readsSecrets } = visit;
  const resources = reach.resources.filter((resource) => {
    const kind = qualifiedKind(resource);
    if (RECORD_KINDS.includes(kind) || REPORT_GROUPS.includes(resource.group)) return false;
    return (kind !== "Secret" || readsSecrets) && (resource.namespaced || scope.namespace === undefined);
  });
  const progress = new Progress(standardError);
  const inventory = new Inventory(client, knowledge);
  try {
    if (scope.namespace !== undefined) await readNamespace(visit, scope.namespace);
    else if (scope.selector) await knowledge.answer([{ kind: "Namespace", namespace: "" }]);
    await inventory.list(resources, scope, progress);
    await inventory.findOwners();
    if (!setup.isAdmission) await knowledge.anticipate(inventory.likelyQuestions);
    const options = { ...needs, wantsExcerpt: () => false, wantsStablePaths: true, progress, inputNoun: "page" };
    const results = await checkWithCluster(setup, [inventory.inputs], options, knowledge);
    await markDenials(results, setup, inventory);
    foldOntoOwners(results, inventory);
    noteIgnores(results, setup, []);
    for (const { apiVersion = "the API groups", group, error } of reach.failures) {
      const advice = group ? `; --exclude-group ${group} goes without it` : "";
      results.errors.push({ file: apiVersion, message: `cannot list its kinds: ${error.message}${advice}` });
    }
    return Object.assign(results, { files: 0, objects: inventory.objects });
  } finally {
    progress.clear();
  }
}
