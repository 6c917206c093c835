import { Node } from "../document/node";
import { quote } from "../text/strings";
import { joined } from "../text/units";
import { Image } from "./image";
import { Pod } from "./pod";
import { Resource } from "./resource";

export const enum Role {
  Init,
  Regular,
  Ephemeral,
  /** An operator builds the container, and takes from the object only the fields that it sets. */
  Partial,
  /** Users' packs know `Partial` by this name. */
  RayAutoscaler = Partial,
}

export class Container {
  readonly securityContext: Node;

  constructor(
    readonly pod: Pod,
    readonly node: Node,
    readonly role: Role,
    private readonly givenName: string = "",
  ) {
    this.securityContext = node.get("securityContext");
  }

  static allIn(resource: Resource): Container[] {
    return resource.allContainers();
  }

  get(key: string, second: string | null = null, third: string | null = null, fourth: string | null = null): Node {
    return this.node.get(key, second, third, fourth);
  }

  get name(): string {
    return this.role == Role.Partial ? this.givenName : this.get("name").scalar;
  }

  /** This says how a message names it: `init container "setup"`. */
  get label(): string {
    if (this.role == Role.Partial) return `the ${this.givenName} container`;
    const noun = this.role == Role.Init ? "init container" : this.isEphemeral() ? "ephemeral container" : "container";
    const name = this.name;
    const named = joined(noun, " ", name.trim() == "" ? `#${this.node.keySize + 1}` : quote(name));
    return this.pod.qualifier.length > 0 ? named + this.pod.qualifier : named;
  }

  /** This gives null if the image is absent or no valid reference. */
  get image(): Image | null {
    return Image.parse(this.get("image").text);
  }

  isEphemeral(): bool {
    return this.role == Role.Ephemeral;
  }

  /** This says whether it is a regular container or a sidecar, the ones that may have probes. */
  isLongRunning(): bool {
    return this.role == Role.Regular || (this.role == Role.Init && this.get("restartPolicy").is("Always"));
  }

  /** This gives a field of `securityContext`: the container's if set, else the pod's, else the container's missing node. */
  effective(key: string): Node {
    const own = this.securityContext.get(key);
    return own.exists() ? own : this.pod.securityContext.get(key).or(own);
  }

  /** This gives the limit on `cpu`, `memory` and so on: the container's if set, else the pod's, else the container's missing node. */
  limit(resourceName: string): Node {
    const own = this.get("resources", "limits", resourceName);
    return own.exists() ? own : this.pod.spec.get("resources", "limits", resourceName).or(own);
  }
}
