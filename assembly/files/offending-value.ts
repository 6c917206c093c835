import { Finding } from "../engine/finding";
import { isSecretNode } from "./secrets";

/** The value that a baseline pins a finding to. It is empty where that may be secret. */
export function offendingValue(finding: Finding): string {
  return isSecretNode(finding.node) ? "" : finding.node.scalar;
}
