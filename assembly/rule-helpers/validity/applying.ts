/** This file knows how an object is sent to the API server, where a deployer says so. */
import { isOneOf, lowerCase, Node, Resource } from "../../sdk";
import { hasSyncOption, listedIn } from "./argo-options";

export const enum Applying {
  Unknown,
  ClientSide,
  ServerSide,
  /** The object is created or replaced whole, so neither way of merging applies. */
  Whole,
}

export function applyingOf(resource: Resource): Applying {
  const way = factOf(resource, "applied").text;
  if (way == "") return Applying.Unknown;
  if (isAppliedByFlux(resource)) return Applying.ServerSide;
  const object = resource.root;
  if (way == "whole" || hasSyncOption(object, "Replace=true")) return Applying.Whole;
  if (hasSyncOption(object, "ServerSideApply=false")) return Applying.ClientSide;
  const isServerSide = way == "server-side" || hasSyncOption(object, "ServerSideApply=true");
  return isServerSide ? Applying.ServerSide : Applying.ClientSide;
}

/** This holds for the next update only, in which Argo CD also heeds the options of the cluster's object. */
export function applyingOfUpdate(resource: Resource): Applying {
  const isReplaced = factOf(resource, "application").exists() && hadSyncOption(resource, "Replace=true");
  return isReplaced ? Applying.Whole : applyingOf(resource);
}

/**
 * This says whether no refused update can stop the deployment, since the object is deleted and created anew, or is left
 * as it is. Where the deployer is not known, the marks of each one count.
 */
export function escapesUpdate(resource: Resource): bool {
  if (!resource.metadata.has("name")) return true;
  if (factOf(resource, "application").exists()) return escapesInArgo(resource);
  if (isAppliedByFlux(resource)) return escapesInFlux(resource);
  // Helm only ever creates a hook, whatever its delete policy is.
  if (resource.annotations.has(HELM_HOOK)) return true;
  if (isAppliedByHelm(resource)) {
    if (mayBeNamedAfterRevision(resource)) return true;
    if (factOf(resource, "hasDeployer").isTrue()) return false;
  }
  return escapesInArgo(resource) || escapesInFlux(resource);
}

const HELM_HOOK = "helm.sh/hook";

export function isAppliedByFlux(resource: Resource): bool {
  return !factOf(resource, "application").exists() && factOf(resource, "applied").is("server-side");
}

/** Argo CD only has Helm render a chart. */
export function isAppliedByHelm(resource: Resource): bool {
  return !factOf(resource, "application").exists() && factOf(resource, "isFromChart").isTrue();
}

/** Charts put `.Release.Revision` into a Job's name to get a new one with each upgrade, and in a rendering it is 1. */
function mayBeNamedAfterRevision(resource: Resource): bool {
  if (!resource.is("batch", "Job") && !resource.is("", "Pod")) return false;
  return resource.name.split("-").some((part) => isOneOf(part, "1 r1 rev1 v1"));
}

/** This gives a key of the delivery, as checker.wit lists them. */
export function factOf(resource: Resource, name: string): Node {
  const delivery = resource.delivery;
  return delivery !== null ? delivery.facts.get(name) : Node.missing();
}

function hadSyncOption(resource: Resource, option: string): bool {
  const previous = resource.previous;
  return previous !== null && hasSyncOption(previous.root, option);
}

function hasDeletePolicy(hook: Resource, argoName: string, helmName: string): bool {
  return (
    listedIn(hook.root, "argocd.argoproj.io/hook-delete-policy").includes(argoName) ||
    listedIn(hook.root, "helm.sh/hook-delete-policy").includes(helmName)
  );
}

function escapesInArgo(resource: Resource): bool {
  const isHook = resource.annotations.has("argocd.argoproj.io/hook") || resource.annotations.has(HELM_HOOK);
  // A hook that is deleted only after a failure is still there at the next sync, and is applied like any object.
  const stays =
    hasDeletePolicy(resource, "HookFailed", "hook-failed") &&
    !hasDeletePolicy(resource, "HookSucceeded", "hook-succeeded") &&
    !hasDeletePolicy(resource, "BeforeHookCreation", "before-hook-creation");
  if (isHook && !stays) return true;
  const way = applyingOfUpdate(resource);
  // Argo CD reads `Force=true` on objects only, and not among an Application's options.
  const isForced = hasSyncOption(resource.root, "Force=true") || hadSyncOption(resource, "Force=true");
  // A forced client-side apply deletes the object after a refusal, and a server-side one takes no notice of the force.
  if (way != Applying.Whole) return isForced && way != Applying.ServerSide;
  // Argo CD never replaces a CRD or a Namespace by deleting it.
  return isForced && !isOneOf(resource.kind, "CustomResourceDefinition Namespace");
}

/** Flux takes a label as well as an annotation, in any letter case. */
export function hasFluxMark(object: Node, name: string, value: string): bool {
  const key = `kustomize.toolkit.fluxcd.io/${name}`;
  const metadata = object.get("metadata");
  return (
    lowerCase(metadata.get("annotations", key).text) == value || lowerCase(metadata.get("labels", key).text) == value
  );
}

function escapesInFlux(resource: Resource): bool {
  if (factOf(resource, "isForced").isTrue() || hasFluxMark(resource.root, "ssa", "ifnotpresent")) return true;
  // Flux looks for the other marks on the cluster's object too.
  const previous = resource.previous;
  return isMarkedForFlux(resource.root) || (previous !== null && isMarkedForFlux(previous.root));
}

function isMarkedForFlux(object: Node): bool {
  return (
    hasFluxMark(object, "force", "enabled") ||
    hasFluxMark(object, "ssa", "ignore") ||
    hasFluxMark(object, "reconcile", "disabled")
  );
}
