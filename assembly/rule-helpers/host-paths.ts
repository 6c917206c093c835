import { Finding, Node, pathAndBelow } from "../sdk";

/** This says that the finding is about a hostPath volume, which grants its path. */
export function aboutHostPath(finding: Finding, volume: Node): Finding {
  const path = pathAndBelow(volume.get("hostPath", "path").text);
  return finding.about(volume).grants("hostPath", [path]).grantsNodeAccess();
}
