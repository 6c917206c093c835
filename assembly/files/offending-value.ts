import { Finding } from "../engine/finding";
import { mayBeSecret } from "./secrets";

/** The value that a baseline pins a finding to. It is empty where that may be secret. */
export function offendingValue(finding: Finding): string {
  return mayBeSecret(finding.node) ? "" : finding.node.scalar;
}
