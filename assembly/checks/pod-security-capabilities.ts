import { Container, isOneOf, Node, quote, Report } from "../sdk";

/** Reports each item of `capabilities.add` that is not among the space-separated `allowed`. */
export function reportAddedCapabilities(container: Container, report: Report, allowed: string, help: string): void {
  const added = container.securityContext.get("capabilities", "add").items();
  for (let i = 0; i < added.length; i++) {
    const capability = added[i];
    if (!isName(capability) || isOneOf(capability.text, allowed)) continue;
    report.add(capability, `${container.label} adds the capability ${quote(capability.text)}`).help(help);
  }
}

/** The API server reads a null item as the empty name, which no level allows. */
function isName(item: Node): bool {
  return item.isString() || !item.exists();
}
