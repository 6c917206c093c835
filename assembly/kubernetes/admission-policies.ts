/** This file finds the ValidatingAdmissionPolicies and bindings that are in force for each set of a run. */
import { JsonWriter } from "../document/json-writer";
import { Node } from "../document/node";
import { keep } from "../memory/arena";
import { Resource } from "./resource";

export const ADMISSION_POLICY_RULE = "admission-policy-violation";
export const ADMISSION_GROUP = "admissionregistration.k8s.io";

export const enum Origin {
  /** The object's own set deploys it. */
  Deployed,
  /** The user gave its file apart from the input. */
  Given,
  Cluster,
}

/** This is a policy under one of its bindings. */
export class BoundPolicy {
  /** This is the JSON of the policy's spec. */
  readonly text: string;
  /** The set writes the policy or the binding in several ways, and only one of them can be in force. */
  isAmbiguous: bool = false;

  constructor(
    readonly policy: Resource,
    /** A given policy needs none. */
    readonly binding: Resource | null,
    readonly origin: Origin,
  ) {
    this.text = specOf(policy);
  }

  get bindingSpec(): Node {
    const binding = this.binding;
    return binding !== null ? binding.spec : Node.missing();
  }
}

function specOf(resource: Resource): string {
  return new JsonWriter().node(resource.spec).toString();
}

/** These are the objects of one kind, by name. The first origin that has a name decides. */
class Named {
  readonly resources: Map<string, Resource> = new Map<string, Resource>();
  readonly origins: Map<string, Origin> = new Map<string, Origin>();
  readonly ambiguous: Set<string> = new Set<string>();

  constructor(private readonly kind: string) {}

  add(resources: Resource[], origin: Origin): Named {
    for (let i = 0; i < resources.length; i++) {
      const name = resources[i].name;
      if (!resources[i].is(ADMISSION_GROUP, this.kind)) continue;
      if (!this.resources.has(name)) {
        this.resources.set(name, resources[i]);
        this.origins.set(name, origin);
      } else if (this.origins.get(name) == origin && specOf(this.resources.get(name)) != specOf(resources[i])) {
        this.ambiguous.add(name);
      }
    }
    return this;
  }
}

export class AdmissionPolicies {
  /** These are the objects of the given files: policies, bindings and parameters. */
  readonly given: Resource[] = [];
  /** A cluster is asked, so what neither it nor the input has does not exist. */
  hasCluster: bool = false;
  /** An object that names no namespace is applied here, or "" if that is not known. */
  usualNamespace: string = "";
  /** Only the verdict on the object itself is wanted, and not that on the pods that it will make. */
  isAdmission: bool = false;
  private readonly live: Resource[] = [];
  private readonly deployed: Map<i32, Resource[]> = new Map<i32, Resource[]>();
  /** The sets that deploy none share the entry -1. */
  private readonly bound: Map<i32, BoundPolicy[]> = new Map<i32, BoundPolicy[]>();

  give(objects: Node): void {
    for (let root = objects.firstChild; root !== null; root = root!.next)
      this.given.push(new Resource(root.asRoot(), root.get("apiVersion").text, root.get("kind").text));
  }

  notice(resource: Resource): void {
    if (resource.group != ADMISSION_GROUP || resource.template !== null || resource.isUnused()) return;
    if (!this.deployed.has(resource.set)) this.deployed.set(resource.set, []);
    this.deployed.get(resource.set).push(resource);
  }

  /** The cluster's version stays in force for every set that does not deploy its own. */
  observe(resource: Resource): void {
    if (resource.group == ADMISSION_GROUP) this.live.push(resource);
  }

  inForceFor(set: i32): BoundPolicy[] {
    const key = this.deployed.has(set) ? set : -1;
    if (!this.bound.has(key)) {
      this.bound.set(key, this.bind(key < 0 ? [] : this.deployed.get(set)));
      keep();
    }
    return this.bound.get(key);
  }

  private named(kind: string, deployed: Resource[]): Named {
    return new Named(kind).add(deployed, Origin.Deployed).add(this.given, Origin.Given).add(this.live, Origin.Cluster);
  }

  private bind(deployed: Resource[]): BoundPolicy[] {
    const policies = this.named("ValidatingAdmissionPolicy", deployed);
    const named = this.named("ValidatingAdmissionPolicyBinding", deployed);
    const bindings = named.resources.values();
    const withBinding = new Set<string>();
    const bound: BoundPolicy[] = [];
    for (let i = 0; i < bindings.length; i++) {
      const name = bindings[i].spec.get("policyName").text;
      if (!policies.resources.has(name)) continue;
      withBinding.add(name);
      const pair = new BoundPolicy(policies.resources.get(name), bindings[i], named.origins.get(bindings[i].name));
      pair.isAmbiguous = policies.ambiguous.has(name) || named.ambiguous.has(bindings[i].name);
      bound.push(pair);
    }
    const given = new Named("ValidatingAdmissionPolicy").add(this.given, Origin.Given).resources.values();
    for (let i = 0; i < given.length; i++) {
      if (!withBinding.has(given[i].name)) bound.push(new BoundPolicy(given[i], null, Origin.Given));
    }
    return bound;
  }
}
