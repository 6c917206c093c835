import { Node } from "../document/node";
import { epoch } from "../memory/arena";
import { joined } from "../text/units";
import { groupOf, isBuiltInGroup } from "./api-version";
import { Container } from "./container";
import { Definitions } from "./crd-index";
import { Delivery } from "./delivery";
import { Pod } from "./pod";
import { findPods, PodPaths } from "./pod-search";

export class Resource {
  readonly group: string;
  readonly metadata: Node;
  readonly spec: Node;
  /** This is "" where the manifest sets none. */
  namespace: string;
  /** These are the user's additions to, and exclusions from, the places where pod specs are looked for. */
  podPaths: PodPaths[] | null = null;
  /** On files, this says which of the input's sets it belongs to. */
  set: i32 = 0;
  /** On files, this says how it reaches a cluster, if the host knows. */
  delivery: Delivery | null = null;
  /** On files, this is the version that it would update, if the host knows one that differs. */
  previous: Resource | null = null;
  /** On files, these are the CRDs of the run. */
  definitions: Definitions | null = null;
  /** On files, this is what the host has found for an object without a CRD. checker.wit describes it. */
  assignedSchema: Node | null = null;
  /** On files, this is set once the object has been checked without a schema. */
  hadNoSchema: bool = false;
  /** On files, this is the OpenShift Template that holds it. */
  template: Resource | null = null;
  /** This says whether only its name is known, so that a rule can learn that it exists and no more. */
  isOutline: bool = false;
  /** In an audit, these objects control it, nearest first. Their exemptions and ignores are its own. */
  controllers: Resource[] | null = null;
  private readonly hasBuiltInGroup: bool;
  private foundPods: Pod[] | null = null;
  private foundIn: u32 = 0;

  /** `apiVersion` and `kind` are given apart, since the items of a typed list carry neither. */
  constructor(
    readonly root: Node,
    readonly apiVersion: string,
    readonly kind: string,
  ) {
    const metadata = root.get("metadata");
    const group = groupOf(apiVersion);
    this.group = group;
    this.hasBuiltInGroup = isBuiltInGroup(group);
    this.metadata = metadata;
    this.spec = root.get("spec");
    this.namespace = metadata.get("namespace").text;
  }

  withRoot(root: Node): Resource {
    const version = new Resource(root, this.apiVersion, this.kind);
    version.namespace = this.namespace;
    return version;
  }

  /** The core group is "". */
  is(group: string, kind: string): bool {
    return this.kind.length == kind.length && this.kind == kind && this.group == group;
  }

  /** It is written as `Service` or `apps/Deployment`. */
  get qualifiedKind(): string {
    return this.group == "" ? this.kind : joined(this.group, "/", this.kind);
  }

  /** This says whether both are the same object of a cluster, although they may be written twice. */
  isSameAs(other: Resource): bool {
    if (this.root === other.root) return true;
    const isInSameNamespace = this.namespace == other.namespace || this.namespace == "" || other.namespace == "";
    return (
      this.is(other.group, other.kind) && this.metadata.has("name") && this.name == other.name && isInSameNamespace
    );
  }

  /** This says whether Kubernetes itself, rather than a CRD, defines this kind. */
  isBuiltIn(): bool {
    return this.hasBuiltInGroup;
  }

  /** This says whether its file lies beside a kustomization that does not use it. */
  isUnused(): bool {
    const delivery = this.delivery;
    return delivery !== null && delivery.isUnused;
  }

  /** This says whether it was rendered as a part of all that a cluster gets, so that its namespace is the real one. */
  isRenderedForCluster(): bool {
    const delivery = this.delivery;
    return delivery !== null && delivery.cluster.exists();
  }

  /** `metadata.generateName` stands in for a missing name. */
  get name(): string {
    const name = this.metadata.get("name").scalar;
    return name != "" ? name : this.metadata.get("generateName").text;
  }

  get labels(): Node {
    return this.metadata.get("labels");
  }

  get annotations(): Node {
    return this.metadata.get("annotations");
  }

  get pods(): Pod[] {
    let pods = this.foundPods;
    if (pods === null || this.foundIn != epoch()) {
      this.foundIn = epoch();
      pods = findPods(this);
      this.foundPods = pods;
    }
    return pods;
  }

  /** This gives the init, regular and ephemeral containers of every pod spec. */
  allContainers(): Container[] {
    const pods = this.pods;
    if (pods.length == 1) return pods[0].containers;
    const containers: Container[] = [];
    for (let i = 0; i < pods.length; i++) {
      for (let j = 0; j < pods[i].containers.length; j++) containers.push(pods[i].containers[j]);
    }
    return containers;
  }
}
