/** Turns what an Application's sources gave into what Argo CD applies. */

import type { Delivery } from "../../model/deployment.ts";
import { composed } from "../../render/derived.ts";
import { bareObject, nameOf, type RenderedObject } from "../../render/objects.ts";
import { qualifiedKind } from "../../util/api-version.ts";
import type { Deployed, Site } from "../gitops/controller.ts";
import { isClusterWide, withMetadata } from "../gitops/metadata.ts";
import { inNamespace } from "../gitops/release.ts";
import { inheriting } from "../gitops/unknowns.ts";

/** Argo CD runs no hook that it is told to skip, and none of Helm's that is only for a test or a rollback. */
function isApplied({ node }: RenderedObject): boolean {
  const annotations = node.get("metadata").get("annotations");
  const [own, helms] = [annotations.get("argocd.argoproj.io/hook").text, annotations.get("helm.sh/hook").text];
  if (own) return own.trim() !== "Skip";
  return !helms || helms.split(",").some((event) => !/^\s*(?:test|\w+-rollback)/.test(event));
}

/** The labels that Argo CD gives a namespace decide its Pod Security level. */
function managedNamespace(application: Deployed): RenderedObject[] {
  const [managed] = application.node.select("spec.syncPolicy.managedNamespaceMetadata");
  const creates = application.node
    .select("spec.syncPolicy.syncOptions[]")
    .some(({ text }) => text === "CreateNamespace=true");
  if (!managed || !creates) return [];
  const metadata = { name: application.node.field("spec.destination.namespace"), labels: managed.get("labels") };
  const node = composed({ apiVersion: "v1", kind: "Namespace", metadata }, managed);
  return [{ ...bareObject(node, application.identity), isImplied: true }];
}

function wayOfApplying(application: Deployed): Pick<Delivery, "applied"> {
  const options = application.node.select("spec.syncPolicy.syncOptions[]").map(({ text }) => text);
  const merging = options.includes("ServerSideApply=true") ? "server-side" : "client-side";
  return { applied: options.includes("Replace=true") ? "whole" : merging };
}

/** Which fields an entry of `ignoreDifferences` names is not worked out, since it may be a program in jq. */
function keepsLiveFields({ node }: RenderedObject, application: Deployed): boolean {
  const options = application.node.select("spec.syncPolicy.syncOptions[]");
  if (!options.some(({ text }) => text === "RespectIgnoreDifferences=true")) return false;
  const { kind, name } = nameOf(node.value);
  return application.node
    .select("spec.ignoreDifferences[]")
    .some((entry) => [kind, "*"].includes(entry.get("kind").text) && [name, ""].includes(entry.get("name").text));
}

/** Of two objects with one name the last counts, and a cluster-wide one loses its namespace. */
export function asApplied(rendered: RenderedObject[], application: Deployed, site: Site): RenderedObject[] {
  const objects = rendered.filter(isApplied);
  const project = application.node.field("spec.project").text;
  const destination = application.node.field("spec.destination").value;
  const way = wayOfApplying(application);
  const placed = inNamespace(objects, application.node.field("spec.destination.namespace").text, site).map((object) => {
    const facts = { project, destination, isClusterWide: isClusterWide(object, objects, site) };
    const isMisplaced = nameOf(object.node.value).namespace !== "" && facts.isClusterWide;
    const applied = isMisplaced ? withMetadata(object, { namespace: null }) : object;
    const delivery = { ...applied.delivery, application: facts, ...way };
    if (keepsLiveFields(object, application)) delivery.keepsLiveFields = true;
    return inheriting({ ...applied, delivery }, application);
  });
  const keyOf = (object: RenderedObject, index: number): string => {
    const name = nameOf(object.node.value);
    return JSON.stringify([qualifiedKind(name), name.namespace, name.name || index]);
  };
  return [
    ...new Map(placed.map((object, index) => [keyOf(object, index), object])).values(),
    ...managedNamespace(application),
  ];
}
