/** This file knows what the entries of a Role or ClusterRole grant, read as Kubernetes' authorizer reads them. */
import { Finding, inWords, literal, Node, Report, Resource } from "../sdk";

export const WRITING_VERBS = "create update patch delete deletecollection";

export function entriesOf(role: Resource): Node[] {
  return role.root.get("rules").items();
}

/** This says whether the entry is limited to the objects that it names. */
export function namesObjects(entry: Node): bool {
  return !entry.get("resourceNames").isEmpty();
}

function covers(list: Node, value: string): bool {
  return list.includes(value) || list.includes("*");
}

/** A star may stand for the part before the slash of a subresource, but never for the part after it. */
function coveredAmong(list: Node, names: string): string[] {
  const candidates = names.split(" ");
  const covered: string[] = [];
  for (let i = 0; i < candidates.length; i++) {
    const name = candidates[i];
    const slash = name.indexOf("/");
    if (covers(list, name) || (slash > 0 && list.includes(`*${name.substring(slash)}`))) covered.push(name);
  }
  return covered;
}

/** This gives those of the space-separated `verbs` that the entry lists, or covers with a star. */
export function verbsGranted(entry: Node, verbs: string): string[] {
  return coveredAmong(entry.get("verbs"), verbs);
}

/** This gives those of the space-separated `resources` of `group` that the entry applies to. */
export function resourcesCovered(entry: Node, group: string, resources: string): string[] {
  return covers(entry.get("apiGroups"), group) ? coveredAmong(entry.get("resources"), resources) : [];
}

/** This gives the resources of the entry through which pods come to be. */
export function workloadsCovered(entry: Node): string[] {
  return resourcesCovered(entry, "", "pods replicationcontrollers")
    .concat(resourcesCovered(entry, "apps", "deployments replicasets statefulsets daemonsets"))
    .concat(resourcesCovered(entry, "batch", "jobs cronjobs"));
}

/** This reports each entry that grants one of the space-separated `verbs` on a resource that `resourcesOf` finds in it. */
export function reportEntries(
  role: Resource,
  report: Report,
  verbs: string,
  resourcesOf: (entry: Node) => string[],
  help: string,
): void {
  const entries = entriesOf(role);
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    const granted = verbsGranted(entry, verbs);
    if (granted.length == 0) continue;
    const resources = resourcesOf(entry);
    if (resources.length == 0) continue;
    const message = `the role grants ${inWords(granted, "and")} on ${inWords(resources, "and")}`;
    aboutEntry(report.add(entry.get("resources"), message).help(help), entry, granted, resources);
  }
}

/** This says whether the role grants every verb on every object, as `cluster-admin` does. */
export function grantsEverything(role: Resource): bool {
  return entriesOf(role).some((entry) => entryGrantsEverything(entry));
}

export function entryGrantsEverything(entry: Node): bool {
  return (
    entry.get("apiGroups").includes("*") &&
    entry.get("resources").includes("*") &&
    entry.get("verbs").includes("*") &&
    !namesObjects(entry)
  );
}

/** This says that the finding is about the entry, which grants these verbs on these resources of the objects that it names. */
export function aboutEntry(finding: Finding, entry: Node, verbs: string[], resources: string[]): Finding {
  return finding
    .about(entry)
    .grants("verbs", verbs)
    .grants("resources", resources)
    .grants("resourceNames", namesGranted(entry));
}

/** A star among `resourceNames` is only a name, and it is their absence that means every object. */
export function namesGranted(entry: Node): string[] {
  const names = entry.get("resourceNames").strings();
  return names.length > 0 ? names.map<string>((name) => literal(name)) : ["*"];
}
