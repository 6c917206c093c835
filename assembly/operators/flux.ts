import { Node } from "../document/node";
import { Resource } from "../kubernetes/resource";
import { holdsVariable } from "../kubernetes/variables";
import { isOneOf } from "../text/strings";

export class FluxReference {
  readonly name: string;
  /** It defaults to the referrer's namespace. `targetNamespace` has no say in it. */
  readonly namespace: string;

  constructor(
    readonly node: Node,
    referrer: Resource,
    readonly group: string,
    readonly kind: string,
    /** These are the kinds that the field takes, separated by spaces. */
    readonly allowedKinds: string,
  ) {
    const namespace = node.get("namespace");
    this.name = node.get("name").text;
    this.namespace = namespace.isEmpty() ? referrer.namespace : namespace.scalar;
  }

  static sourcesOf(referrer: Resource): FluxReference[] {
    const spec = referrer.spec;
    if (referrer.kind == "Kustomization") {
      return [source(spec.get("sourceRef"), referrer, "GitRepository OCIRepository Bucket ExternalArtifact")];
    }
    return [
      source(spec.get("chart", "spec", "sourceRef"), referrer, "HelmRepository GitRepository Bucket"),
      source(spec.get("chartRef"), referrer, "OCIRepository HelmChart ExternalArtifact"),
    ];
  }

  static dependenciesOf(referrer: Resource): FluxReference[] {
    const entries = referrer.spec.get("dependsOn").items();
    const references: FluxReference[] = [];
    for (let i = 0; i < entries.length; i++) {
      references.push(new FluxReference(entries[i], referrer, referrer.group, referrer.kind, referrer.kind));
    }
    return references;
  }

  get qualifiedKind(): string {
    return `${this.group}/${this.kind}`;
  }

  /** This says whether it is certain which object is meant. */
  isDefinite(): bool {
    const isLiteral = !holdsVariable(this.name) && !holdsVariable(this.namespace);
    return isLiteral && this.name != "" && isOneOf(this.kind, this.allowedKinds);
  }
}

function source(node: Node, referrer: Resource, allowedKinds: string): FluxReference {
  return new FluxReference(node, referrer, "source.toolkit.fluxcd.io", node.get("kind").text, allowedKinds);
}
