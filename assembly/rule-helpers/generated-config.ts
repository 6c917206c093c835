/** The ConfigMaps and Secrets that controllers make or fill in, and that files therefore lack. */
import { hasVariable } from "../kubernetes/substitution";
import { ExternalSecret, GATEWAY_GROUP, isOneOf, Node, Others, Resource, select } from "../sdk";
import { isNamedAfterOperator } from "./operator-made-objects";

const ANY_NAME = "*";
const CONFIG_MAPS_OF_EVERY_NAMESPACE = "kube-root-ca.crt openshift-service-ca.crt istio-ca-root-cert";

export function isGenerated(kind: string, namespace: string, name: string, others: Others): bool {
  if (kind == "ConfigMap" && isOneOf(name, CONFIG_MAPS_OF_EVERY_NAMESPACE)) return true;
  return (
    others.withKey("any", namespace, productKeys, `${kind} ${name}`).isFoundInAnySet() ||
    others.withKey("any", namespace, productKeys, `${kind} ${ANY_NAME}`).isFoundInAnySet() ||
    isNamedAfterOperator(namespace, name, others)
  );
}

/** An empty one is a stub for a controller to fill, and a token Secret gets its keys from Kubernetes. */
export function mayGainKeys(config: Resource): bool {
  const root = config.root;
  if (root.get("type").is("kubernetes.io/service-account-token")) return true;
  return root.get("data").size + root.get("stringData").size + root.get("binaryData").size == 0;
}

function productKeys(resource: Resource): string[] {
  if (resource.is("trust.cert-manager.io", "Bundle")) return [`ConfigMap ${resource.name}`, `Secret ${resource.name}`];
  if (resource.group == "external-secrets.io" && resource.kind.endsWith("ExternalSecret")) {
    const secret = new ExternalSecret(resource);
    return [keyOf(secret.targetKind, secret.targetName)];
  }
  return secretsMadeFrom(resource).map<string>((name) => keyOf("Secret", name));
}

function keyOf(kind: string, name: Node): string {
  return `${kind} ${hasVariable(name.text) ? ANY_NAME : name.text}`;
}

function secretsMadeFrom(resource: Resource): Node[] {
  const spec = resource.spec;
  if (resource.is("", "Service"))
    return select(resource.annotations, "*").filter((annotation) =>
      annotation.key.endsWith("openshift.io/serving-cert-secret-name"),
    );
  if (resource.is("networking.k8s.io", "Ingress"))
    return asksForCertificate(resource) ? select(spec, "tls[].secretName") : [];
  if (resource.group == GATEWAY_GROUP)
    return asksForCertificate(resource) ? select(spec, "listeners[].tls.certificateRefs[].name") : [];
  if (resource.isBuiltIn()) return [];

  const ownName = resource.metadata.get("name");
  if (resource.is("cert-manager.io", "Certificate")) return [spec.get("secretName")];
  if (resource.group == "cert-manager.io") return select(spec, "acme.privateKeySecretRef.name");
  if (resource.is("bitnami.com", "SealedSecret")) return [ownName, spec.get("template", "metadata", "name")];
  if (resource.is("secrets-store.csi.x-k8s.io", "SecretProviderClass"))
    return select(spec, "secretObjects[].secretName");
  if (resource.is("isindir.github.com", "SopsSecret")) return select(spec, "secretTemplates[].name");
  if (resource.group == "secrets.hashicorp.com") return [spec.get("destination", "name")];
  // Crossplane's resources have groups of their providers' choosing.
  return select(spec, "writeConnectionSecretToRef.name");
}

function asksForCertificate(resource: Resource): bool {
  const annotations = resource.annotations;
  return (
    annotations.has("cert-manager.io/issuer") ||
    annotations.has("cert-manager.io/cluster-issuer") ||
    annotations.has("kubernetes.io/tls-acme")
  );
}
