import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** A Pod whose container's fields, `more`, start on line 10. */
export function pod(more = "", name = "web") {
  return `apiVersion: v1
kind: Pod
metadata:
  name: ${name}
spec:
  serviceAccount: shop # the old field
  containers:
  - name: app
    image: nginx:1.27
${more.replace(/^(?=.)/gm, "    ")}`;
}

/** With the safe fix made. */
export const renamed = (text) => text.replaceAll("serviceAccount:", "serviceAccountName:");

export const PRIVILEGED = "securityContext:\n  privileged: true\n";

/** What the default rules' unsafe fixes give a container. */
export const HARDENED = `securityContext:
  allowPrivilegeEscalation: false
  capabilities:
    drop:
    - ALL
  readOnlyRootFilesystem: true
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault
`;

export const read = (folder, file) => readFileSync(join(folder, file), "utf8");

/** Every file below a folder, by its path. */
export function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name).slice(folder.length + 1));
  return Object.fromEntries(paths.sort().map((path) => [path, read(folder, path)]));
}

export const obstaclesIn = ({ findings }) => [...new Set(findings.flatMap(({ fix }) => fix?.obstacle ?? []))];
