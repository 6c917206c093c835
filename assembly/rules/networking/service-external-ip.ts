/**
 * Finds Services that claim an address through `externalIPs`.
 *
 * Nothing checks who owns the address. Every node sends traffic for it to the Service, so its
 * author can intercept what other pods send there (CVE-2020-8554).
 *
 * @severity warning
 * @kinds Service
 * @alias trivy:KSV-0108
 * @param {string[]} allowed Addresses, or ranges such as `192.0.2.0/24`, that Services may claim.
 * @mend Remove `externalIPs`, and use a LoadBalancer Service or an Ingress.
 * @exempt On bare metal where you route the address to the nodes yourself. Listing it in `allowed`
 * keeps other addresses checked.
 */

import { isInAnyRange } from "../../kubernetes/ip-ranges";
import { portsOf } from "../../rule-helpers/ports";
import { Report, Resource } from "../../sdk";

export function check(service: Resource, report: Report): void {
  const allowed = report.parameter("allowed").strings();
  const ports = portsOf(service);
  const addresses = service.spec.get("externalIPs").items();
  for (let i = 0; i < addresses.length; i++) {
    if (addresses[i].text == "" || isInAnyRange(allowed, addresses[i].text)) continue;
    report
      .add(addresses[i], `the Service claims the external IP ${addresses[i].shown}`)
      .help("use a LoadBalancer Service, or add the address to the rule's allowed list")
      .grantsValueOf(addresses[i])
      .grants("ports", ports);
  }
}
