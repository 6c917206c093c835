import { Node } from "../document/node";
import { Resource } from "../kubernetes/resource";
import { keep } from "../memory/arena";
import { MapSet } from "../memory/map-set";
import { ANY_NAMESPACE, CLUSTER_SET } from "../others/supply";

const DEFINITION_OF = "definition:";

export class Question {
  constructor(
    /** This is written as in `@reads`, or as `definition:` and a kind for its CRD. */
    readonly kind: string,
    readonly namespace: string,
  ) {}
}

export class ClusterContext {
  readonly questions: Question[] = [];
  /** This is the object whose rules are running. */
  asker: Resource | null = null;
  /** An object that names no namespace would be applied here. It may be ANY_NAMESPACE. */
  readonly usualNamespace: string;
  private readonly outlined: string[];
  private readonly asked: MapSet<string> = new MapSet<string>();
  private readonly identities: MapSet<string> = new MapSet<string>();
  private readonly byUid: Map<string, Resource> = new Map<string, Resource>();

  constructor(options: Node) {
    this.usualNamespace = options.get("namespace").text;
    this.outlined = options.get("outlined").strings();
  }

  /** This says whether the cluster's objects of this kind are known only by name. */
  isOutlined(kind: string): bool {
    return this.outlined.includes(kind);
  }

  /** This notes an object that is to be checked. It takes the place of the cluster's version. */
  notice(resource: Resource): void {
    this.identities.add(identityOf(resource, resource.namespace));
    if (resource.namespace == "") this.identities.add(identityOf(resource, this.usualNamespace));
    const uid = resource.metadata.get("uid").text;
    if (uid != "") this.byUid.set(uid, resource);
  }

  /** This gives false for an object that the run has already. */
  admit(resource: Resource): bool {
    const isAnywhere = this.usualNamespace == ANY_NAMESPACE && this.identities.has(identityOf(resource, ""));
    if (isAnywhere || this.identities.has(identityOf(resource, resource.namespace))) return false;
    this.notice(resource);
    resource.set = CLUSTER_SET;
    resource.isOutline = this.isOutlined(resource.qualifiedKind);
    return true;
  }

  ask(kind: string, namespace: string): void {
    // It asks what operators will make, and in a cluster that can be seen.
    if (kind == "any") return;
    const asker = this.asker;
    const place = namespace == "" && asker !== null && asker.namespace == "" ? this.usualNamespace : namespace;
    const key = `${kind} ${place}`;
    if (this.asked.has(key)) return;
    this.asked.add(key);
    this.questions.push(new Question(kind, place));
    keep();
  }

  askForDefinition(resource: Resource): void {
    this.ask(DEFINITION_OF + resource.qualifiedKind, ANY_NAMESPACE);
  }

  /** The nearest comes first. Anyone can write a reference, so they may form a loop. */
  controllersOf(resource: Resource): Resource[] {
    const controllers: Resource[] = [];
    for (let above = this.controllerOf(resource); above !== null; above = this.controllerOf(above!)) {
      if (above === resource || controllers.includes(above)) break;
      controllers.push(above);
    }
    return controllers;
  }

  private controllerOf(resource: Resource): Resource | null {
    const references = resource.metadata.get("ownerReferences");
    for (let reference = references.firstChild; reference !== null; reference = reference!.next) {
      const uid = reference.get("uid").text;
      if (reference.get("controller").isTrue() && this.byUid.has(uid)) return this.byUid.get(uid);
    }
    return null;
  }
}

function identityOf(resource: Resource, namespace: string): string {
  return `${resource.qualifiedKind} ${namespace} ${resource.name}`;
}
