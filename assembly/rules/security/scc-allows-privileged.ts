/**
 * Finds OpenShift SecurityContextConstraints that allow privileged containers.
 *
 * Every user and service account that may use them can take over a node.
 *
 * @severity warning
 * @kinds security.openshift.io/SecurityContextConstraints
 * @alias kube-linter:scc-deny-privileged-container
 * @mend Set `allowPrivilegedContainer` to false, and list what is needed in `allowedCapabilities`.
 * @exempt For OpenShift's own `privileged` constraints, and for those that only a node agent's account may use.
 */
import { literal, Report, Resource, select } from "../../sdk";

export function check(constraints: Resource, report: Report): void {
  const allowed = constraints.root.get("allowPrivilegedContainer");
  if (!allowed.isTrue()) return;

  report
    .add(allowed, "the constraints set allowPrivilegedContainer: true")
    .help("set it to false and allow only the capabilities needed")
    .grants(
      "subjects",
      select(constraints.root, "users[]|groups[]").map<string>((name) => `${name.parent!.key} ${literal(name.text)}`),
    );
}
