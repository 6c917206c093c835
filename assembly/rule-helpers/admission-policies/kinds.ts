/** This file says how the API's paths name a kind, and whether its objects lie in namespaces. */
import { isOneOf, lowerCase } from "../../sdk";

const CLUSTER_WIDE = `\
Namespace Node PersistentVolume ComponentStatus MutatingWebhookConfiguration ValidatingWebhookConfiguration \
CustomResourceDefinition APIService CertificateSigningRequest ClusterTrustBundle FlowSchema PriorityLevelConfiguration \
IngressClass IPAddress ServiceCIDR RuntimeClass ClusterRole ClusterRoleBinding DeviceClass DeviceTaintRule ResourceSlice \
PriorityClass CSIDriver CSINode StorageClass VolumeAttachment VolumeAttributesClass StorageVersion StorageVersionMigration`;

/** The kind must be built in. */
export function isClusterWide(kind: string): bool {
  return isOneOf(kind, CLUSTER_WIDE);
}

/** This holds for every built-in kind, and for nearly every other. */
export function usualPluralOf(kind: string): string {
  const name = lowerCase(kind);
  if (name.endsWith("endpoints") || name.endsWith("constraints")) return name;
  if (name.endsWith("y") && !"aeiou".includes(name.charAt(name.length - 2))) return `${name.slice(0, -1)}ies`;
  const hisses = name.endsWith("s") || name.endsWith("x") || name.endsWith("ch") || name.endsWith("sh");
  return name + (hisses ? "es" : "s");
}
