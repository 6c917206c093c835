import { Container, isOneOf, literal, Node, quote, Report } from "../sdk";

/** The baseline level allows the capabilities that runtimes grant anyway, but for `NET_RAW`. */
export const USUAL_CAPABILITIES =
  "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT";

/** This reports each item of `capabilities.add` that is not among the space-separated `allowed`. */
export function reportAddedCapabilities(container: Container, report: Report, allowed: string, help: string): void {
  const added = container.securityContext.get("capabilities", "add").items();
  for (let i = 0; i < added.length; i++) {
    const capability = added[i];
    if (!isName(capability) || isOneOf(capability.text, allowed)) continue;
    const name = capability.text;
    const finding = report.add(capability, `${container.label} adds the capability ${quote(name)}`).help(help);
    // A container that has not dropped a usual capability has it already, so adding it back grants nothing more.
    if (isOneOf(name, USUAL_CAPABILITIES)) finding.grants("capability", [`usual ${name}`]);
    else finding.grants("capability", [name == "ALL" ? "*" : literal(name)]).grantsNodeAccess();
  }
}

/** The API server reads a null item as the empty name, which no level allows. */
function isName(item: Node): bool {
  return item.isString() || !item.exists();
}
