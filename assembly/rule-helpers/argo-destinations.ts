/** This file compares a destination with those of a project. */
import { Node, Others, Resource } from "../sdk";
import { isDenial, Match, matchPattern, projectsNamed, secretsOf } from "./argo-projects";
import { clustersWith, OWN_CLUSTER, OWN_SERVER, UNREADABLE, valueIn, withoutFinalSlashes } from "./argo-secrets";

/** Like any variable, this may match every pattern. */
const UNKNOWN = "{{unknown}}";

/** This says whether it is certain that the project does not allow `namespace` on the cluster of `destination`. */
export function refusesNamespace(project: string, destination: Node, namespace: string, others: Others): bool {
  if (destination.get("server").isEmpty() == destination.get("name").isEmpty()) return false;
  const projects = projectsNamed(project, others);
  for (let i = 0; i < projects.length; i++) {
    if (mayAllow(projects[i], destination, namespace, others)) return false;
    const clusters = secretsOf(projects[i], "cluster", others);
    if (clusters === null || clusters.length > 0) return false;
  }
  return projects.length > 0;
}

function mayAllow(project: Resource, destination: Node, namespace: string, others: Others): bool {
  const listed = project.spec.get("destinations");
  const entries = listed.items();
  if (listed.isString() || entries.some((entry) => !entry.isMap())) return true;
  const server = withoutFinalSlashes(clusterField("server", destination, project, others));
  const name = clusterField("name", destination, project, others);
  let isAllowed = false;
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    const byServer = matchPattern(entry.get("server").text, server);
    const byName = matchPattern(entry.get("name").text, name);
    const byNamespace = matchPattern(entry.get("namespace").text, namespace);
    if (min(max(byServer, byName), byNamespace) != Match.No) isAllowed = true;
    else if (byName == Match.No && isDenial(entry.get("name").text)) return false;
    else if (byNamespace == Match.Yes && isDenial(entry.get("server").text)) return false;
    else if (byServer == Match.Yes && isDenial(entry.get("namespace").text)) return false;
  }
  return isAllowed;
}

/** A destination has one of `server` and `name`, and the cluster's Secret has the other. */
function clusterField(field: string, destination: Node, project: Resource, others: Others): string {
  if (!destination.get(field).isEmpty()) return destination.get(field).text;
  const given = destination.get(field == "server" ? "name" : "server");
  const matches = clustersWith(given.key, given.text, project.namespace, others);
  const secrets = matches.few();
  if (!matches.isExhaustive() || secrets.length > 1) return UNKNOWN;
  if (secrets.length == 1) return valueIn(secrets[0], field) != UNREADABLE ? valueIn(secrets[0], field) : UNKNOWN;
  if (given.is(OWN_CLUSTER)) return OWN_SERVER;
  return given.is(OWN_SERVER) ? OWN_CLUSTER : UNKNOWN;
}
