import { Node } from "../document/node";
import { select } from "../document/path";
import { Resource } from "../kubernetes/resource";

/** This is the spec of an Argo CD Application, or of an ApplicationSet's template. */
export class ArgoApplication {
  constructor(
    readonly spec: Node,
    readonly label: string,
  ) {}

  /** A template that `templatePatch` or a generator's own template may change is left out. */
  static allIn(resource: Resource): ArgoApplication[] {
    return resource.kind == "ApplicationSet" && isOverridden(resource.spec) ? [] : [ArgoApplication.of(resource)];
  }

  static of(resource: Resource): ArgoApplication {
    return resource.kind == "ApplicationSet"
      ? new ArgoApplication(resource.spec.get("template", "spec"), "the template")
      : new ArgoApplication(resource.spec, "the Application");
  }

  /** This says whether it lacks the required `project`, or has little else. What a patch lacks proves nothing. */
  isPatch(): bool {
    return !this.spec.has("project") || (!this.spec.has("destination") && this.sources.length == 0);
  }

  hasSeveralSources(): bool {
    return !this.spec.has("sourceHydrator") && this.spec.get("sources").size > 0;
  }

  /** This gives the sources that Argo CD reads. With `sourceHydrator` it reads neither field. */
  get sources(): Node[] {
    if (this.hasSeveralSources()) return this.spec.get("sources").items();
    const source = this.spec.get("source");
    return source.isMap() && !this.spec.has("sourceHydrator") ? [source] : [];
  }
}

function isOverridden(spec: Node): bool {
  return !spec.get("templatePatch").isEmpty() || setsTemplate(spec);
}

/** Matrix and merge generators hold further ones. Go clients write a blank template into every generator. */
function setsTemplate(holder: Node): bool {
  return select(holder, "generators[].*").some(
    (generator) => holdsValue(generator.get("template", "spec")) || setsTemplate(generator),
  );
}

function holdsValue(node: Node): bool {
  return node.isMap() ? node.entries().some((entry) => holdsValue(entry)) : !node.isEmpty();
}
