/**
 * Finds containers that have the capability `NET_RAW`.
 *
 * Docker and containerd grant it unless it is dropped. It lets a process forge packets, and so answer the ARP and
 * DNS queries of other pods on its node. `capabilities-not-dropped` asks for more, and this rule suits those who
 * cannot yet drop them all.
 *
 * @severity off
 * @alias checkov:CKV_K8S_28
 * @yields-to capabilities-not-dropped capability-added privileged-container
 * @mend Add `NET_RAW`, or better `ALL`, to `securityContext.capabilities.drop`.
 * @exempt For network plugins, packet captures, and a service mesh's init container.
 */
import { runsOnWindows } from "../../rule-helpers/windows";
import { Container, Node, Report, upperCase } from "../../sdk";

export function check(container: Container, report: Report): void {
  if (runsOnWindows(container.pod)) return;
  const privileged = container.securityContext.get("privileged");
  if (privileged.isTrue()) {
    report
      .add(privileged, `${container.label} has NET_RAW, since it is privileged`)
      .help("set privileged to false")
      .identifiedBy();
    return;
  }
  const capabilities = container.securityContext.get("capabilities");
  const drop = capabilities.get("drop");
  if ((drop.exists() && !drop.isList()) || itemNamed(drop, "NET_RAW") !== null) return;
  // A runtime adds ALL, drops ALL, adds the named ones, and drops the named ones last.
  const added = itemNamed(capabilities.get("add"), "NET_RAW");
  if (added !== null)
    report.add(added, `${container.label} adds NET_RAW`).help("remove it from capabilities.add").identifiedBy();
  else if (itemNamed(drop, "ALL") === null)
    report
      .add(drop, `${container.label} does not drop NET_RAW`)
      .help("add NET_RAW or ALL to securityContext.capabilities.drop")
      .identifiedBy();
}

/** Runtimes take a capability in any letter case. */
function itemNamed(list: Node, name: string): Node | null {
  const items = list.items();
  for (let i = 0; i < items.length; i++) {
    if (upperCase(items[i].text) == name) return items[i];
  }
  return null;
}
