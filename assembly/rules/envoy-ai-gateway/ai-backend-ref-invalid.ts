/**
 * Finds AIServiceBackends that do not refer to a Backend of Envoy Gateway.
 *
 * The API server refuses any other target, including the Service that a reference means by default.
 *
 * @severity error
 * @kinds aigateway.envoyproxy.io/AIServiceBackend
 * @fix safe
 * @checked-against Envoy AI Gateway v1.1.0, at commit c217da8
 * @mend Set `kind: Backend` and `group: gateway.envoyproxy.io`. To reach a Service, add a Backend whose
 * `fqdn` is the Service's DNS name.
 * @exempt For an older Envoy AI Gateway that still takes a Service.
 */
import { holdsVariable, Patch, Report, Resource } from "../../sdk";

const GROUP = "gateway.envoyproxy.io";

export function check(backend: Resource, report: Report): void {
  const reference = backend.spec.get("backendRef");
  const kind = reference.get("kind");
  const group = reference.get("group");
  if (!reference.isMap() || holdsVariable(kind.text + group.text)) return;
  if (!kind.is("Backend")) {
    report
      .add(kind, `backendRef is of kind ${kind.exists() ? kind.shown : '"Service"'}, but must be a Backend`)
      .help(`refer to a Backend of the group ${GROUP}`);
  } else if (!group.is(GROUP)) {
    const finding = report.add(group, `backendRef does not have the group ${GROUP}`).help(`set group: ${GROUP}`);
    // Other gateways have a Backend too, which is another object.
    if (group.isEmpty() || group.text.includes("envoyproxy.io")) finding.safeFix(Patch.setString(group, GROUP));
  }
}
