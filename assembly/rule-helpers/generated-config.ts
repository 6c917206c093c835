/** The ConfigMaps and Secrets that controllers make or fill in, and that files therefore lack. */
import { isOneOf, Node, Others, Resource, select } from "../sdk";
import { isNamedAfterOperator } from "./operator-made-objects";

const CONFIG_MAPS_OF_EVERY_NAMESPACE = "kube-root-ca.crt openshift-service-ca.crt istio-ca-root-cert";

export function isGenerated(kind: string, namespace: string, name: string, others: Others): bool {
  if (kind == "ConfigMap" && isOneOf(name, CONFIG_MAPS_OF_EVERY_NAMESPACE)) return true;
  return (
    others.withKey("any", namespace, productKeys, `${kind} ${name}`).isFoundInAnySet() ||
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
  return secretsMadeFrom(resource).map<string>((name) => `Secret ${name.text}`);
}

function secretsMadeFrom(resource: Resource): Node[] {
  const spec = resource.spec;
  if (resource.is("", "Service"))
    return select(resource.annotations, "*").filter((annotation) =>
      annotation.key.endsWith("openshift.io/serving-cert-secret-name"),
    );
  if (resource.is("networking.k8s.io", "Ingress"))
    return asksForCertificate(resource) ? select(spec, "tls[].secretName") : [];
  if (resource.isBuiltIn()) return [];

  const ownName = resource.metadata.get("name");
  if (resource.is("cert-manager.io", "Certificate")) return [spec.get("secretName")];
  if (resource.is("external-secrets.io", "ExternalSecret")) return [spec.get("target", "name").or(ownName)];
  if (resource.is("external-secrets.io", "ClusterExternalSecret")) {
    return [spec.get("externalSecretSpec", "target", "name").or(spec.get("externalSecretName")).or(ownName)];
  }
  if (resource.is("bitnami.com", "SealedSecret")) return [ownName, spec.get("template", "metadata", "name")];
  if (resource.is("secrets-store.csi.x-k8s.io", "SecretProviderClass"))
    return select(spec, "secretObjects[].secretName");
  if (resource.is("isindir.github.com", "SopsSecret")) return select(spec, "secretTemplates[].name");
  if (resource.group == "secrets.hashicorp.com") return [spec.get("destination", "name")];
  // Crossplane's resources have groups of their providers' choosing.
  return select(spec, "writeConnectionSecretToRef.name");
}

function asksForCertificate(ingress: Resource): bool {
  const annotations = ingress.annotations;
  return (
    annotations.has("cert-manager.io/issuer") ||
    annotations.has("cert-manager.io/cluster-issuer") ||
    annotations.has("kubernetes.io/tls-acme")
  );
}
