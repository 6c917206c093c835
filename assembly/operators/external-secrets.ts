import { Node } from "../document/node";
import { select } from "../document/path";
import { Resource } from "../kubernetes/resource";

/** This is the spec of an ExternalSecret, or of those that a ClusterExternalSecret makes. */
export class ExternalSecret {
  readonly spec: Node;

  constructor(readonly resource: Resource) {
    this.spec = resource.kind == "ClusterExternalSecret" ? resource.spec.get("externalSecretSpec") : resource.spec;
  }

  /** This gives the name of the object that it writes. */
  get targetName(): Node {
    const name = this.spec.get("target", "name");
    return name.isEmpty() ? this.resource.spec.get("externalSecretName").or(this.resource.metadata.get("name")) : name;
  }

  get targetKind(): string {
    const kind = this.spec.get("target", "manifest", "kind");
    return kind.exists() ? kind.text : "Secret";
  }

  get creationPolicy(): string {
    const policy = this.spec.get("target", "creationPolicy");
    return policy.isEmpty() ? "Owner" : policy.text;
  }

  /** This says whether an entry takes its values from `secretStoreRef`, and from no source of its own. */
  needsDefaultStore(): bool {
    return select(this.spec, "data[]|dataFrom[]").some(
      (entry) => entry.isMap() && select(entry, "sourceRef.storeRef|generatorRef").length == 0,
    );
  }

  /** This gives its references to stores. A PushSecret has a list of them. */
  get stores(): Node[] {
    return select(this.spec, "secretStoreRef|secretStoreRefs[]").concat(
      select(this.spec, "data[]|dataFrom[].sourceRef.storeRef"),
    );
  }
}
