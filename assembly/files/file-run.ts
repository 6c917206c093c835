import { Node } from "../document/node";
import { Engine } from "../engine/engine";
import { Finding } from "../findings/finding";
import { Severity } from "../findings/rule";
import { Definitions } from "../kubernetes/crd-index";
import { Delivery } from "../kubernetes/delivery";
import { LATEST_MINOR, Level, levelNamed, minorOf, Standard } from "../kubernetes/pod-security";
import { Resource } from "../kubernetes/resource";
import { isTemplate, standingInTemplate } from "../operators/openshift-templates";
import { Others } from "../others/others";
import { NoSupply, Supply } from "../others/supply";
import { ClusterContext } from "./cluster-context";
import { EnforcedPolicies } from "./enforced-policies";
import { FileSupply } from "./file-supply";
import { SetRelations } from "./set-relations";
import { standingInUnusedFile } from "./unused-patches";

export class InputObject {
  constructor(
    readonly resource: Resource,
    readonly sourceId: u32,
    /** Offsets in its source count from this address. */
    readonly base: usize,
    readonly sourceEnd: usize,
    /** Rules can ask about it, but do not check it. */
    readonly isContext: bool,
  ) {}
}

class Enforcement {
  constructor(
    readonly set: i32,
    readonly standard: Standard,
  ) {}
}

/** A map with numbers for keys would make every module larger. */
function keyOfSource(sourceId: u32): string {
  return (<i32>sourceId).toString();
}

/** Admission knows no CRD, so the old version gets none either. */
function previousOf(resource: Resource, delivery: Delivery): Resource | null {
  const root = delivery.facts.get("previous", resource.qualifiedKind, resource.namespace, resource.name);
  if (!root.isMap()) return null;
  const previous = resource.withRoot(root.asRoot());
  previous.delivery = delivery;
  return previous;
}

/** This holds the objects of one run, in sets. All are added before the first is checked. */
export class FileRun {
  readonly entries: InputObject[] = [];
  readonly definitions: Definitions | null = READS_CRDS ? new Definitions() : null;
  checked: i32 = 0;
  /** This describes the sources that are being added. */
  delivery: Delivery | null = null;
  private set: i32 = 0;
  /** Rules can ask about these: the input, and then the cluster's objects. */
  private readonly offered: Resource[];
  private readonly sets: SetRelations;
  private readonly others: Others;
  private readonly firstEntryOf: Map<string, i32> = new Map<string, i32>();
  private readonly enforcements: Map<string, Enforcement[]> = new Map<string, Enforcement[]>();

  constructor(
    readonly engine: Engine,
    readonly cluster: ClusterContext | null,
  ) {
    const offered: Resource[] = [];
    const sets = new SetRelations();
    this.offered = offered;
    this.sets = sets;
    let supply: Supply = new NoSupply();
    if (LOOKS_BEYOND_PODS && !engine.selection.isAdmission)
      supply = new FileSupply(offered, sets, cluster, engine.selection.assumesWorst);
    this.others = new Others(supply, engine.settings.elsewhere);
  }

  /** `given` lists the policies, bindings and parameters that are in force for every set. */
  setUpPolicies(given: Node): EnforcedPolicies | null {
    const policies = this.definitions!.policies;
    const cluster = this.cluster;
    policies.give(given);
    policies.isAdmission = this.engine.selection.isAdmission;
    policies.hasCluster = cluster !== null;
    if (cluster !== null) policies.usualNamespace = cluster.usualNamespace;
    return EnforcedPolicies.of(this.engine, new FileSupply(this.offered, this.sets, cluster, false));
  }

  nextSet(): void {
    if (this.entries.length > 0) this.set = this.entries[this.entries.length - 1].resource.set + 1;
  }

  add(resources: Resource[], sourceId: u32, base: usize, sourceEnd: usize, isContext: bool): void {
    const cluster = this.cluster;
    const selection = this.engine.selection;
    this.firstEntryOf.set(keyOfSource(sourceId), this.entries.length);
    for (let i = 0; i < resources.length; i++) {
      const resource = resources[i];
      // A cluster stores a Template as it is, and judges an object of it only when that is created.
      if (resource.template !== null && (selection.isAdmission || selection.isLive)) continue;
      resource.set = this.set;
      resource.definitions = this.definitions;
      const delivery = this.delivery;
      resource.delivery = delivery;
      if (delivery !== null) resource.previous = previousOf(resource, delivery);
      if (LOOKS_BEYOND_PODS && delivery !== null && delivery.first === null) delivery.first = resource.root;
      this.sets.add(resource);
      if (READS_CRDS) this.definitions!.notice(resource);
      if (READS_CRDS) this.definitions!.policies.notice(resource);
      this.entries.push(new InputObject(resource, sourceId, base, sourceEnd, isContext));
      if (cluster !== null) cluster.notice(resource);
      this.offer(resource);
    }
  }

  /** This adds a cluster's objects, which rules can ask about but do not check. */
  observe(resources: Resource[]): void {
    const cluster = this.cluster;
    for (let i = 0; cluster !== null && i < resources.length; i++) {
      if (READS_CRDS) this.definitions!.policies.observe(resources[i]);
      if (resources[i].template === null && cluster.admit(resources[i])) this.offer(resources[i]);
    }
  }

  private offer(resource: Resource): void {
    resource.podPaths = this.engine.settings.podPaths;
    if (LOOKS_BEYOND_PODS) this.offered.push(resource);
    if (resource.is("", "Namespace") && !this.engine.selection.isAdmission) this.noteEnforcement(resource);
  }

  /** This lets the cluster's context follow the check of one object. */
  private introduce(resource: Resource, cluster: ClusterContext): void {
    cluster.asker = resource;
    const selection = this.engine.selection;
    // A policy sees a custom resource with the defaults of its CRD.
    if (
      selection.isAdmission &&
      (!READS_CRDS || selection.isLive || this.definitions!.policies.inForceFor(resource.set).length == 0)
    )
      return;
    if (selection.isLive) resource.controllers = cluster.controllersOf(resource);
    else if (READS_CRDS && !resource.isBuiltIn() && this.definitions!.of(resource) === null)
      cluster.askForDefinition(resource);
  }

  check(entry: InputObject): Finding[] {
    const resource = entry.resource;
    const cluster = this.cluster;
    if (cluster !== null) this.introduce(resource, cluster);
    let findings = this.engine.check(
      resource,
      this.others,
      this.enforcedOn(resource),
      resource.previous,
      Severity.Info,
    );
    if (resource.template !== null || isTemplate(resource)) findings = standingInTemplate(resource, findings);
    if (resource.isUnused()) findings = standingInUnusedFile(resource, findings);
    // A rule about other objects may find a fault without asking, but the cluster would not deny it.
    return this.engine.selection.isAdmission ? findings.filter((finding) => !finding.restsOnOthers) : findings;
  }

  honoursAnnotations(): bool {
    return !this.engine.selection.isAdmission || this.engine.settings.allowsIgnoreAnnotations;
  }

  entriesOf(sourceId: u32): InputObject[] {
    if (!this.firstEntryOf.has(keyOfSource(sourceId))) return [];
    const first = this.firstEntryOf.get(keyOfSource(sourceId));
    let end = first;
    while (end < this.entries.length && this.entries[end].sourceId == sourceId) end++;
    return this.entries.slice(first, end);
  }

  /** Of the Namespaces with one name in one set, the strictest counts. */
  private noteEnforcement(namespace: Resource): void {
    const name = namespace.name;
    if (name == "") return;
    const level = max(Level.Privileged, levelNamed(namespace.labels.get("pod-security.kubernetes.io/enforce").text));
    const minor = minorOf(namespace.labels.get("pod-security.kubernetes.io/enforce-version").text);
    if (!this.enforcements.has(name)) this.enforcements.set(name, []);
    const known = this.enforcements.get(name);
    if (known.length > 0 && known[known.length - 1].set == this.set) {
      if (known[known.length - 1].standard.level >= level) return;
      known.pop();
    }
    known.push(new Enforcement(this.set, this.engine.settings.standardAt(level, minor < 0 ? LATEST_MINOR : minor)));
  }

  /** The Namespace of the object's own set decides, or else the most lenient of those that are applied beside it. */
  private enforcedOn(resource: Resource): Standard | null {
    if (this.enforcements.size == 0 || !this.enforcements.has(resource.namespace)) return null;
    const known = this.enforcements.get(resource.namespace);
    let standard: Standard | null = null;
    for (let i = 0; i < known.length; i++) {
      if (known[i].set == resource.set) {
        standard = known[i].standard;
        break;
      }
      const isMoreLenient = standard === null || known[i].standard.level < standard.level;
      if (isMoreLenient && !this.sets.isHidden(resource.set, known[i].set)) standard = known[i].standard;
    }
    return standard !== null && standard.level > Level.Privileged ? standard : null;
  }
}
