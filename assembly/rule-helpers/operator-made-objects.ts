/** This guesses what operators will make from the custom resources in files. In a cluster those objects can be seen. */
import { KeysOf } from "../others/indexes";
import { ANY_NAMESPACE, isOneOf, lowerCase, Others, Resource, Selector } from "../sdk";

const GROUPS_WITHOUT_PODS =
  "cert-manager.io trust.cert-manager.io external-secrets.io generators.external-secrets.io bitnami.com secrets-store.csi.x-k8s.io networking.istio.io security.istio.io cilium.io projectcalico.org crd.projectcalico.org traefik.io kyverno.io route.openshift.io snapshot.storage.k8s.io source.toolkit.fluxcd.io notification.toolkit.fluxcd.io image.toolkit.fluxcd.io";
const KINDS_WITHOUT_PODS =
  "ServiceMonitor PodMonitor PrometheusRule Probe ScrapeConfig AlertmanagerConfig ScaledObject TriggerAuthentication GatewayClass HTTPRoute GRPCRoute TLSRoute TCPRoute UDPRoute ListenerSet ReferenceGrant BackendTLSPolicy AppProject";
const FLUX_DEPLOYERS = "kustomize.toolkit.fluxcd.io helm.toolkit.fluxcd.io";
const LONGEST_NAME = 253;

/** This says whether an operator may make pods from it, or Services and the like, that its manifest does not show. */
export function mayMakePods(resource: Resource): bool {
  if (resource.isBuiltIn() || resource.is("apps.openshift.io", "DeploymentConfig")) return false;
  if (resource.is("argoproj.io", "Rollout")) return labelsPodsByRole(resource);
  return !isOneOf(resource.group, GROUPS_WITHOUT_PODS) && !isOneOf(resource.kind, KINDS_WITHOUT_PODS);
}

function labelsPodsByRole(rollout: Resource): bool {
  const canary = rollout.spec.get("strategy", "canary");
  const blueGreen = rollout.spec.get("strategy", "blueGreen");
  return (
    canary.has("canaryMetadata") ||
    canary.has("stableMetadata") ||
    blueGreen.has("activeMetadata") ||
    blueGreen.has("previewMetadata")
  );
}

function makerKeys(resource: Resource): string[] {
  return mayMakePods(resource) ? ["", resource.name, lowerCase(resource.kind)] : [];
}

function hasMaker(namespace: string, key: string, others: Others): bool {
  return others.withKey("any", namespace, makerKeys, key).isFoundInAnySet();
}

/** What Flux makes for a cluster has been rendered, and can be seen. */
function unrenderedMakerKeys(resource: Resource): string[] {
  return resource.isRenderedForCluster() && isOneOf(resource.group, FLUX_DEPLOYERS) ? [] : makerKeys(resource);
}

/** This says whether the input has such a resource in any namespace, since a HelmRelease or a Gateway reaches beyond its own. */
export function hasOperator(others: Others): bool {
  return hasMaker(ANY_NAMESPACE, "", others);
}

/**
 * This says whether an operator may make the object that `asker` looks for by these names or label values. A whole
 * cluster always has some operator, so there its resource must be in the asker's namespace, or have one of the names.
 */
export function mayBeMadeByOperator(asker: Resource, names: string[], others: Others): bool {
  if (!asker.isRenderedForCluster()) return hasOperator(others);
  if (others.withKey("any", asker.namespace, unrenderedMakerKeys, "").isFoundInAnySet()) return true;
  for (let i = 0; i < names.length; i++) {
    if (hasMakerNamedLike(ANY_NAMESPACE, names[i], unrenderedMakerKeys, others)) return true;
  }
  return false;
}

/** A Gateway and the policies on it make no Service that a route would send requests to. */
function backendMakerKeys(resource: Resource): string[] {
  return resource.group.startsWith("gateway.") ? [] : unrenderedMakerKeys(resource);
}

/** This says the same of a route's backend, which may be in another namespace. */
export function mayBeMadeBackend(route: Resource, namespace: string, name: string, others: Others): bool {
  return (
    others
      .withKey("any", route.isRenderedForCluster() ? namespace : ANY_NAMESPACE, backendMakerKeys, "")
      .isFoundInAnySet() || hasMakerNamedLike(ANY_NAMESPACE, name, backendMakerKeys, others)
  );
}

/** This says whether `name` is that of such a resource, or of its kind, with or without a suffix: `db-app` for the database `db`. */
export function isNamedAfterOperator(namespace: string, name: string, others: Others): bool {
  return hasMaker(namespace, "", others) && hasMakerNamedLike(namespace, name, makerKeys, others);
}

function hasMakerNamedLike(namespace: string, name: string, keysOf: KeysOf, others: Others): bool {
  if (name.length > LONGEST_NAME) return false;
  for (let end = name.length; end > 0; end = name.lastIndexOf("-", end - 1)) {
    if (others.withKey("any", namespace, keysOf, name.substring(0, end)).isFoundInAnySet()) return true;
  }
  return false;
}

/** Operators label what they make with the name or kind of its resource. */
export function selectsByOperator(namespace: string, selector: Selector, others: Others): bool {
  const labels = selector.matchLabels.entries();
  for (let i = 0; i < labels.length; i++) {
    if (isNamedAfterOperator(namespace, labels[i].scalar, others)) return true;
  }
  return false;
}
