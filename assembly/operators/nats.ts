import { Node } from "../document/node";
import { select } from "../document/path";
import { Resource } from "../kubernetes/resource";
import { parseYaml } from "../readers/embedded-yaml";
import { isOneOf } from "../text/strings";
import { ArgoApplication } from "./argo-application";

const OFF_BY_DEFAULT =
  "promExporter promExporter.podMonitor config.cluster config.jetstream config.resolver config.websocket config.websocket.ingress";

/** This is the values that a HelmRelease, or one source of an Argo CD Application, gives the chart `nats`. */
export class NatsValues {
  private readonly root: Node;
  private readonly overridden: Set<string> = new Set<string>();

  /** `overrides` are the paths of single values that win over `field`. */
  constructor(
    private readonly field: Node,
    overrides: Node[],
  ) {
    this.root = field.isString() ? parseYaml(field.text) : field;
    for (let i = 0; i < overrides.length; i++) this.overridden.add(overrides[i].text);
  }

  static allIn(resource: Resource): NatsValues[] {
    const spec = resource.spec;
    if (resource.kind == "HelmRelease") {
      const isNats = spec.get("chart", "spec", "chart").is("nats") && spec.get("values").isMap();
      return isNats ? [new NatsValues(spec.get("values"), select(spec, "valuesFrom[].targetPath"))] : [];
    }
    return ArgoApplication.of(resource)
      .sources.filter((source) => source.get("chart").is("nats"))
      .map<NatsValues>((source) => {
        const helm = source.get("helm");
        return new NatsValues(helm.get("valuesObject").or(helm.get("values")), select(helm, "parameters[].name"));
      });
  }

  get(path: string): Node {
    return path.split(".").reduce<Node>((node, key) => node.get(key), this.root);
  }

  isOverridden(path: string): bool {
    return this.overridden.has(path);
  }

  /** This says whether these values and the chart's defaults turn on the part at `path`, and all above it. */
  enables(path: string): bool {
    const dot = path.lastIndexOf(".");
    if (dot >= 0 && !this.enables(path.substring(0, dot))) return false;
    const enabled = this.get(path).get("enabled");
    if (this.isOverridden(`${path}.enabled`)) return false;
    return enabled.exists() ? enabled.isTrue() : !isOneOf(path, OFF_BY_DEFAULT);
  }

  /** This says whether the values are YAML in a string, which no patch can reach into. */
  isText(): bool {
    return this.field.isString();
  }

  placeOf(value: Node): Node {
    return this.isText() ? this.field : value;
  }
}

/** The chart replaces such a key with what its template gives. */
export function isNatsTemplate(entry: Node): bool {
  return entry.key.startsWith("$tplYaml");
}
