/** This finds an object's pod specs: by table for a known kind, and by their shape in any other custom resource. */

import { Node } from "../document/node";
import { dottedPath, select } from "../document/path";
import { isPodOverlay, namedPodLocations, podSpecPaths } from "../known-kinds/pod-locations";
import { MapSet } from "../memory/map-set";
import { SPACE } from "../text/ascii";
import { matchesAnyGlob } from "../text/glob";
import { isOneOf, spell } from "../text/strings";
import { holdsUnit } from "../text/units";
import { Container, Role } from "./container";
import { Pod } from "./pod";
import { Resource } from "./resource";

/** This is one entry of the setting `podSpecs`. */
export class PodPaths {
  constructor(
    readonly kinds: string[],
    readonly add: string[],
    readonly exclude: string[],
  ) {}
}

/** Below these keys lie chart values, schemas, patterns and patches: text about pods, not pods. */
const NOT_PODS =
  "values valuesObject valuesInline helmValues helm schema openAPIV3Schema patch patches patchesStrategicMerge patchStrategicMerge pattern anyPattern parameters";

/** This says whether `resource` is one of `kinds`: globs for `Kind` or `group/Kind`. */
export function matchesKind(kinds: string[], resource: Resource): bool {
  return matchesAnyGlob(kinds, resource.kind) || matchesAnyGlob(kinds, `${resource.group}/${resource.kind}`);
}

/** This gives false only where `findPods` and `findBareTemplates` find none. Unlike them, it allocates nothing for most objects. */
export function mayHavePods(resource: Resource): bool {
  const configured = resource.podPaths;
  if (!resource.isBuiltIn() || (configured !== null && configured.length > 0)) return true;
  return podSpecPaths(resource.group, resource.kind) != "";
}

export function findPods(resource: Resource): Pod[] {
  const pods: Pod[] = [];
  const paths = podSpecPaths(resource.group, resource.kind);
  if (paths != "") addAt(resource, holdsUnit(paths, SPACE) ? paths.split(" ") : [paths], pods);
  else if (!resource.isBuiltIn()) addCustom(resource, pods);
  if (pods.length > 0 && isPodOverlay(resource.group, resource.kind)) pods[0].isPartial = true;
  for (let i = 0; i < pods.length && resource.isUnused(); i++) {
    if (lacksEssentials(pods[i])) pods[i].isPartial = true;
  }

  const configured = resource.podPaths;
  const kept = configured === null || configured.length == 0 ? pods : applySettings(resource, configured, pods);
  for (let i = 0; kept.length > 1 && i < kept.length; i++) {
    if (kept[i].qualifier == "") kept[i].nameAs(spell(dottedPath(templateOf(kept[i].spec))));
  }
  return kept;
}

/** No cluster takes such a workload as it stands, so in a file that nothing uses it is a patch. */
function lacksEssentials(pod: Pod): bool {
  const resource = pod.resource;
  if (resource.group == "apps" && !resource.spec.has("selector")) return true;
  if (resource.group == "batch" && !pod.spec.has("restartPolicy")) return true;
  for (let i = 0; i < pod.containers.length; i++) {
    if (pod.containers[i].role != Role.Partial && !pod.containers[i].node.has("image")) return true;
  }
  return !pod.spec.has("containers");
}

/** This gives the templates of a known kind that have labels and no pod spec, as in a patch. A selector still matches them. */
export function findBareTemplates(resource: Resource): Pod[] {
  const pods: Pod[] = [];
  const paths = podSpecPaths(resource.group, resource.kind).split(" ");
  for (let i = 0; i < paths.length; i++) {
    if (!paths[i].endsWith(".spec")) continue;
    const templates = select(resource.root, paths[i].slice(0, -".spec".length));
    for (let j = 0; j < templates.length; j++) {
      const metadata = templates[j].get("metadata");
      if (templates[j].has("spec") || !metadata.has("labels")) continue;
      pods.push(new Pod(resource, templates[j].get("spec"), metadata));
    }
  }
  return pods;
}

/** This gives the map that holds a pod spec and its metadata, or the spec itself if there is none. */
function templateOf(spec: Node): Node {
  const parent = spec.parent;
  return parent !== null && parent.parent !== null && spec.key == "spec" ? parent : spec;
}

function podAt(resource: Resource, spec: Node): Pod {
  const parent = spec.parent;
  return new Pod(resource, spec, parent !== null && spec.key == "spec" ? parent.get("metadata") : spec.get("metadata"));
}

function addAt(resource: Resource, paths: string[], pods: Pod[]): void {
  for (let i = 0; i < paths.length; i++) {
    const specs = select(resource.root, paths[i]);
    for (let j = 0; j < specs.length; j++) {
      if (specs[j].isMap()) pods.push(podAt(resource, specs[j]));
    }
  }
}

function addCustom(resource: Resource, pods: Pod[]): void {
  const locations = namedPodLocations(resource.group, resource.kind, resource.spec);
  if (locations === null) addByShape(resource, resource.spec, pods);
  for (let i = 0; locations !== null && i < locations.length; i++) {
    const location = locations[i];
    const added = location.partialContainer;
    if (!location.spec.isMap() && !added.isMap()) continue;
    const pod = podAt(resource, location.spec);
    pod.nameAs(location.label);
    if (added.isMap()) pod.containers.push(new Container(pod, added, Role.Partial, location.partialContainerName));
    pods.push(pod);
  }
}

function addUnlessKnown(resource: Resource, paths: string[], pods: Pod[]): void {
  const known = new MapSet<Node>();
  for (let i = 0; i < pods.length; i++) known.add(pods[i].spec);
  const found: Pod[] = [];
  addAt(resource, paths, found);
  for (let i = 0; i < found.length; i++) {
    if (!known.has(found[i].spec)) pods.push(found[i]);
    known.add(found[i].spec);
  }
}

function holdsContainers(list: Node): bool {
  for (let item = list.isList() ? list.firstChild : null; item !== null; item = item!.next) {
    if (item.get("image").isString()) return true;
    if (item.get("name").isString() && (item.has("securityContext") || item.has("env") || item.has("volumeMounts")))
      return true;
  }
  return false;
}

function addByShape(resource: Resource, node: Node, pods: Pod[]): void {
  if (holdsContainers(node.get("containers")) || holdsContainers(node.get("initContainers"))) {
    const pod = podAt(resource, node);
    // A whole template has a `spec` of its own and names its images. Anything less is an overlay.
    pod.isPartial = templateOf(node) === node || node.get("containers").size == 0;
    for (let i = 0; i < pod.containers.length; i++) {
      if (!pod.containers[i].node.has("image")) pod.isPartial = true;
    }
    pods.push(pod);
    if (templateOf(node) !== node) return;
  }
  for (let child = node.firstChild; child !== null; child = child!.next) {
    if (child.size > 0 && !isOneOf(child.key, NOT_PODS)) addByShape(resource, child, pods);
  }
}

function applySettings(resource: Resource, settings: PodPaths[], pods: Pod[]): Pod[] {
  const excluded = new MapSet<Node>();
  for (let i = 0; i < settings.length; i++) {
    if (!matchesKind(settings[i].kinds, resource)) continue;
    addUnlessKnown(resource, settings[i].add, pods);
    for (let j = 0; j < settings[i].exclude.length; j++) {
      const nodes = select(resource.root, settings[i].exclude[j]);
      for (let k = 0; k < nodes.length; k++) excluded.add(nodes[k]);
    }
  }
  const kept: Pod[] = [];
  for (let i = 0; i < pods.length; i++) {
    let above: Node | null = pods[i].spec;
    while (above !== null && !excluded.has(above)) above = above.parent;
    if (above === null) kept.push(pods[i]);
  }
  return kept;
}
