/** This file finds the annotations that hide an object's findings. */
import { Node } from "../document/node";
import { Finding } from "../findings/finding";
import { Places } from "../findings/places";
import { Rule } from "../findings/rule";
import { Pod } from "../kubernetes/pod";
import { Resource } from "../kubernetes/resource";
import { Ignore } from "./ignore";
import { addOwnIgnores } from "./own";
import { addKubescapeIgnores, addPeerIgnores, peerCovers, peerMayName } from "./peers";

function addIgnores(annotations: Node, pod: Pod | null, ignores: Ignore[]): void {
  if (!annotations.isMap()) return;
  for (let annotation = annotations.firstChild; annotation !== null; annotation = annotation!.next) {
    const key = annotation.key;
    addOwnIgnores(annotation, key, pod, ignores);
    addPeerIgnores(annotation, key, pod, ignores);
  }
}

/** This groups one rule's ignores by container, so that thousands of them are not searched for each finding. */
class Candidates {
  private readonly byContainer: Map<string, i32[]> = new Map<string, i32[]>();

  constructor(
    private readonly ignores: Ignore[],
    rule: Rule,
  ) {
    for (let i = 0; i < ignores.length; i++) {
      const ignore = ignores[i];
      if (!(ignore.peer == "" ? ignore.names(rule) : peerMayName(ignore, rule))) continue;
      if (!this.byContainer.has(ignore.container)) this.byContainer.set(ignore.container, []);
      this.byContainer.get(ignore.container).push(i);
    }
  }

  /** This finds a covering ignore for `container`, or with "" for more than a container. It gives its index, or -1. */
  indexOfCover(finding: Finding, pod: Pod | null, container: string): i32 {
    if (!this.byContainer.has(container)) return -1;
    const indexes = this.byContainer.get(container);
    for (let i = 0; i < indexes.length; i++) {
      const ignore = this.ignores[indexes[i]];
      if (ignore.pod !== null && ignore.pod !== pod) continue;
      if (ignore.peer == "" || peerCovers(ignore, finding, pod)) return indexes[i];
    }
    return -1;
  }
}

/** As with exemptions, a fault of the whole pod is covered only if each of its containers is. */
function coversOf(candidates: Candidates, finding: Finding, places: Places): i32[] {
  const containers = places.containersOf(finding);
  const pod = places.podAround(finding);
  const covers: i32[] = [];
  for (let i = 0; i < containers.length && covers.length == i; i++) {
    const name = containers[i].name;
    const index = name == "" ? -1 : candidates.indexOfCover(finding, pod, name);
    if (index >= 0) covers.push(index);
  }
  if (covers.length > 0 && covers.length == containers.length) return covers;
  const index = candidates.indexOfCover(finding, pod, "");
  return index >= 0 ? [index] : [];
}

/** This gives the object's ignores, and sets `ignoredBy` on each finding that one covers. */
export function markIgnored(resource: Resource, findings: Finding[]): Ignore[] {
  const ignores: Ignore[] = [];
  addIgnores(resource.annotations, null, ignores);
  const controllers = resource.controllers;
  for (let i = 0; controllers !== null && i < controllers.length; i++)
    addIgnores(controllers[i].annotations, null, ignores);
  const pods = resource.pods;
  for (let i = 0; i < pods.length; i++) {
    if (pods[i].metadata !== resource.metadata) addIgnores(pods[i].metadata.get("annotations"), pods[i], ignores);
  }
  // These may have expired, so they come last, and cover only what no other does.
  addKubescapeIgnores(resource.annotations, ignores);
  for (let i = 0; controllers !== null && i < controllers.length; i++)
    addKubescapeIgnores(controllers[i].annotations, ignores);
  if (ignores.length == 0) return ignores;
  const places = new Places(resource);
  const byRule = new Map<string, Candidates>();
  for (let i = 0; i < findings.length; i++) {
    const rule = findings[i].rule;
    if (!byRule.has(rule.name)) byRule.set(rule.name, new Candidates(ignores, rule));
    const covers = coversOf(byRule.get(rule.name), findings[i], places);
    for (let j = 0; j < covers.length; j++) ignores[covers[j]].isUsed = true;
    if (covers.length > 0) findings[i].ignoredBy = covers[0];
  }
  return ignores;
}

export function withoutIgnored(resource: Resource, findings: Finding[]): Finding[] {
  if (findings.length == 0 || markIgnored(resource, findings).length == 0) return findings;
  return findings.filter((finding) => finding.ignoredBy < 0);
}
