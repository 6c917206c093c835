/**
 * Finds Namespaces that do not enforce the Pod Security level you require.
 *
 * Unless the API server is configured otherwise, a namespace without the label
 * `pod-security.kubernetes.io/enforce` admits any pod. The `warn` and `audit` labels stop nothing.
 *
 * @severity error once configured
 * @kinds Namespace
 * @alias kubewarden:psa-label-enforcer
 * @alias kubescape:C-0192 kubescape:C-0193 kubescape:C-0194 kubescape:C-0195 kubescape:C-0196 kubescape:C-0197
 * @alias kubescape:C-0198 kubescape:C-0199 kubescape:C-0200 kubescape:C-0201 kubescape:C-0202 kubescape:C-0203
 * @alias kubescape:C-0204
 * @param {privileged|baseline|restricted} level The lowest level. `privileged` asks only that the label be there.
 * @needs level
 * @mend Set the label. Try it with `kubectl label --dry-run=server` first, which lists the pods that would be refused.
 * @exempt For `kube-system`, and other namespaces that run node agents.
 */
import { Level, levelNamed, Report, Resource } from "../../sdk";

const ENFORCE = "pod-security.kubernetes.io/enforce";

export function check(resource: Resource, report: Report): void {
  const lowest = report.parameter("level").text;
  const label = resource.labels.get(ENFORCE);
  if (lowest == "" || levelNamed(label.text) >= levelNamed(lowest)) return;
  if (label.exists() && !label.isString()) return;

  const fault = label.exists()
    ? `enforces ${label.shown}, which does not meet ${lowest}`
    : "enforces no Pod Security level";
  report
    .add(label, `the Namespace ${fault}`)
    .help(`set the label ${ENFORCE}: ${lowest}`)
    .measuring(Level.Restricted - max(levelNamed(label.text), Level.Privileged));
}
