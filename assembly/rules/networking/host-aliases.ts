/**
 * Finds pods that add entries to their `/etc/hosts`.
 *
 * Such an entry overrides DNS for that pod alone. It can send a trusted name to another server unnoticed, and it
 * stays behind when the address changes.
 *
 * @severity off
 * @alias trivy:KSV-0007
 * @mend Put the name in DNS, or give the address a Service without a selector.
 * @exempt For a name that has to lead to localhost, or to a host that no DNS server knows.
 */
import { Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  const aliases = pod.spec.get("hostAliases");
  if (aliases.isList() && aliases.size > 0)
    report.add(aliases, `${pod.label} overrides DNS with hostAliases`).help("put the names in DNS instead");
}
