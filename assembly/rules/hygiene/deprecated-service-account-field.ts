/**
 * Finds pods that name their account in the deprecated field `serviceAccount`.
 *
 * Many tools read only `serviceAccountName`, and where the two differ the old one is ignored. The API
 * server copies each to the other, so equal values pass and admission has nothing to see.
 *
 * @severity warning
 * @scope files
 * @alias kube-linter:deprecated-service-account-field
 * @alias kubescape:C-0294
 * @fix safe
 * @mend Rename the field to `serviceAccountName`, or remove it if that is already set.
 * @exempt When a tool that you must use reads only the old field.
 */
import { isInKnownKind } from "../../operators/pod-templates";
import { Patch, Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const old = pod.spec.get("serviceAccount");
  const current = pod.spec.get("serviceAccountName");
  // An unknown kind may have a `serviceAccount` of its own, and no other.
  if (old.text == "" || !isInKnownKind(pod)) return;

  if (current.isEmpty()) {
    report
      .add(old, `${pod.label} uses the deprecated field serviceAccount`)
      .help("rename it to serviceAccountName")
      .safeFix(Patch.move(old, current));
  } else if (current.isString() && current.text != old.text) {
    report
      .add(old, `${pod.label} runs as ${current.shown}, so serviceAccount: ${old.shown} is ignored`)
      .help("remove serviceAccount")
      .safeFix(Patch.remove(old));
  }
}
