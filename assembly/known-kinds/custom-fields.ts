/** This file lists the fields of custom resources whose content is known, which decides what a report may show. */
import { Node } from "../document/node";
import { isOneOf } from "../text/strings";

/** These hold settings of any depth, which may be secret. */
export const CONFIGURATION: StaticArray<string> = ["values", "valuesObject", "config", "substitute", "rayStartParams"];

/** These hold names, references, versions and sizes. */
const COMMON_FIELDS = `\
apiVersion kind name namespace group apiGroup type mode enabled suspend replicas minReplicas maxReplicas count \
size port targetPort protocol scheme host hosts hostname hostnames image images newName newTag imagePullPolicy \
tag digest version semver branch commit ref path url repoURL server interval retryInterval timeout schedule \
timeZone prune wait targetRevision project chart valueFiles releaseName targetNamespace secretName matchNames \
rayVersion groupName serviceType submissionMode gatewayClassName`;
/** These lead to such fields. A scalar in their place is an entry that lacks its colon. */
const COMMON_SECTIONS = `\
spec template jobTemplate podTemplate automated syncPolicy source sources destination helm dependsOn chartRef \
sourceRef secretRef valuesFrom targetRef targetRefs backendRef backendRefs parentRefs scaleTargetRef from to \
rules matches selector podSelector namespaceSelector labels matchLabels commonLabels pairs endpoints policy \
rayClusterSpec rayClusterConfig headGroupSpec workerGroupSpecs headService autoscalerOptions \
submitterPodTemplate upgradeStrategy deletionStrategy`;

/** Nothing is known of any other field of a custom resource, so it may hold a secret. */
export function isCommonField(node: Node): bool {
  const key = (node.parent!.isList() ? node.parent! : node).key;
  return isOneOf(key, COMMON_FIELDS) || (node.size > 0 && isOneOf(key, COMMON_SECTIONS));
}
