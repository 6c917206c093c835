/**
 * Finds containers that nothing stops from running as root.
 *
 * Most images run as root, and root in a container is root on the node once it gets out. With
 * `runAsNonRoot` the kubelet refuses to start such a container. Pod Security demands the field even
 * beside a `runAsUser` other than 0, but from v1.35 excuses pods with `hostUsers: false`.
 *
 * @severity info
 * @pod-security restricted v1.0
 * @alias chant:WK8204 kube-linter:run-as-non-root polaris:runAsRootAllowed pod-security:runAsNonRoot
 * @alias trivy:KSV-0012 checkov:CKV_K8S_23 kubescape:C-0013
 * @fix unsafe The container no longer starts if its image runs as root, or gives its user by name.
 * @mend Set `runAsNonRoot: true` in the pod's `securityContext`. Give the image a numeric `USER`, or set `runAsUser`.
 * @exempt For node agents, and for images that need root and that you cannot rebuild.
 */
import { isLeftUnset } from "../../rule-helpers/pod-security-contexts";
import { isExcusedByUserNamespace } from "../../rule-helpers/pod-security-waivers";
import { Container, Node, Patch, Pod, Report } from "../../sdk";

const FIELD = "runAsNonRoot";

export function check(pod: Pod, report: Report): void {
  if (isExcusedByUserNamespace(pod, report.standard)) return;

  let isInheritedByRoot = false;
  for (let i = 0; i < pod.containers.length; i++) {
    const container = pod.containers[i];
    const own = container.securityContext.get(FIELD);
    if (!own.exists() && asksForRoot(container)) isInheritedByRoot = true;
    if (own.isFalse() || isLeftUnset(container, FIELD))
      reportField(own, container.label, asksForRoot(container), report);
  }
  const inherited = pod.securityContext.get(FIELD);
  if (inherited.isFalse()) reportField(inherited, pod.label, isInheritedByRoot, report);
}

function asksForRoot(container: Container): bool {
  return container.effective("runAsUser").number == 0;
}

function reportField(field: Node, owner: string, isRoot: bool, report: Report): void {
  const fault = field.exists() ? "sets runAsNonRoot: false" : "does not set runAsNonRoot: true";
  const finding = report.add(field, `${owner} ${fault}`).grantsValueOf(field);
  // With user 0, the fix would only stop the container from starting.
  if (isRoot) finding.help("choose a runAsUser other than 0, then set it to true");
  else finding.help("set securityContext.runAsNonRoot to true").unsafeFix(Patch.setBool(field, true));
}
