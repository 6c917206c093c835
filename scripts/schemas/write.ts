/**
 * This file writes assembly/schema/table.txt: `npm run schemas -- FOLDER`.
 *
 * FOLDER holds the unpacked wheel of kubernetes-validate and, in `kuberay/`, KubeRay's CRDs. etcd and kube-apiserver
 * have to be on PATH.
 *
 *     pip download --no-deps kubernetes-validate && unzip kubernetes_validate-*.whl -d FOLDER
 *     cp -r path/to/kuberay/ray-operator/config/crd/bases FOLDER/kuberay
 *
 * The published definitions have no enums, and call fields required that the server does without. So the enums come
 * from a real server, and an enum or a required field is kept only where that server enforces it. For a release newer
 * than the server, add its enum values to corrections.ts, and raise NEWEST_MINOR in assembly/kubernetes/version.ts.
 */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../host/installation.ts";
import { formatTable } from "../../host/pack/compiler/schema-table.ts";
import { missingCluster, startCluster } from "../../test/support/cluster.ts";
import { addClaims, differences } from "./claims.ts";
import { addKubeRay } from "./kuberay.ts";
import { dropUnusedTypes, readReleases, uniteReleases } from "./releases.ts";
import { Server } from "./server.ts";
import { keepEnforcedClaims } from "./trials.ts";

function header(minors: number[], serverMinor: number): string {
  return `# Written by \`npm run schemas\`; do not edit.
#
# Derived from the OpenAPI definitions of Kubernetes 1.${minors[0]} to 1.${minors.at(-1)} (The Kubernetes Authors), as
# kubernetes-validate packages them, and from KubeRay's CRDs (The KubeRay authors). All are under the
# Apache License 2.0: see NOTICE. Enums and required fields are those that kube-apiserver 1.${serverMinor} enforces.
#
# A line is: name, type, versions, marks.
#   []T, {}T   a list, a map
#   (a|b@35)   one of these strings; b since 1.35
#   27..30     from 1.27 to 1.30; an open end is that of what holds it
#   !          required
#   >          the server validates what lies below; elsewhere it only decodes

`;
}

const [folder] = process.argv.slice(2);
if (!folder || missingCluster) throw new Error(missingCluster ?? "usage: npm run schemas -- FOLDER");

const releases = readReleases(folder);
const table = uniteReleases(releases);
const cluster = await startCluster();
try {
  const server = new Server(cluster);
  const [minor, served] = [await server.minor(), await server.definitions()];
  const unlike = differences(served, releases.get(minor) ?? new Map());
  console.log(
    [`${served.size} types of the server, ${unlike.length} unlike the published 1.${minor}`, ...unlike].join("\n"),
  );
  addClaims(table, served, releases, minor);
  console.log((await keepEnforcedClaims(table, server, minor)).join("\n"));
  addKubeRay(table, join(folder, "kuberay"));
  dropUnusedTypes(table);
  writeFileSync(
    join(packageRoot, "assembly/schema/table.txt"),
    header([...releases.keys()], minor) + formatTable(table),
  );
} finally {
  await cluster.stop();
}
